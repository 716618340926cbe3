/* The host's memory, as its kernels need it. */

static size_t align_size(size_t bytes)
{
    return (bytes + MEMORY_ALIGNMENT - 1) & -(size_t)MEMORY_ALIGNMENT;
}

/* Null when there is no room. */
static void *allocate_aligned(size_t bytes)
{
    void *memory;
    return posix_memalign(&memory, MEMORY_ALIGNMENT, bytes ? bytes : 1) ? NULL : memory;
}

/* Huge pages fault less often and need fewer translations. Only pages not yet touched change at once. */
static void prefer_huge_pages(uintptr_t start, size_t bytes)
{
    enum { HUGE_PAGE = 2 << 20 };
    uintptr_t first = (start + HUGE_PAGE - 1) & -(uintptr_t)HUGE_PAGE, end = (start + bytes) & -(uintptr_t)HUGE_PAGE;
    if (process.huge_pages && first < end) {
        int user_errno = errno;
        (void)madvise((void *)first, end - first, MADV_HUGEPAGE);
        errno = user_errno;
    }
}

/* Linux tells the size of one last-level cache, and a large processor has several. */
static gw_word serve___gangway_cache_bytes(void)
{
    enum { PER_THREAD = 4 << 20 };
    static _Atomic(gw_word) known;
    if (!known) {
        int user_errno = errno;
        long long kilobytes = 0, least = (long long)process.threads * PER_THREAD;
        read_numbers("/sys/devices/system/cpu/cpu0/cache/index3", "size", &kilobytes, NULL);
        known = kilobytes * 1024 > least ? kilobytes * 1024 : least;
        errno = user_errno;
    }
    return known;
}

/* Each thread keeps the private storage that it released last, since the C library would hand its pages
 * back to the system. Threads that share a slot only take turns at that. */
enum { SPARE_SLOTS = 256, MOST_SPARE_BYTES = 4 << 20 };

static _Atomic(void *) *spare_slot(void)
{
    static struct { _Alignas(MEMORY_ALIGNMENT) _Atomic(void *) memory; } slots[SPARE_SLOTS];
    static atomic_uint users;
    static _Thread_local unsigned mine;
    if (!mine)
        mine = ++users;
    return &slots[mine % SPARE_SLOTS].memory;
}

static void *serve___gangway_allocate(const gw_context *context, gw_word bytes)
{
    void *memory = atomic_exchange(spare_slot(), NULL);
    if (memory && bytes >= 0 && malloc_usable_size(memory) >= (size_t)bytes)
        return memory;
    free(memory);
    if (bytes >= 0 && (memory = allocate_aligned((size_t)bytes)))
        return memory;
    struct call call = site_call(context ? context->site : NULL);
    if (bytes < 0)
        fail(&call, acc_error_invalid_data_section, "a private array has a size of %lld bytes", bytes);
    fail(&call, acc_error_out_of_memory, "out of memory for %lld bytes of private data", bytes);
}

static void serve___gangway_release(void *memory)
{
    free(malloc_usable_size(memory) > MOST_SPARE_BYTES ? memory : atomic_exchange(spare_slot(), memory));
}
