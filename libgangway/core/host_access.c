/* Asking Linux what host memory can be read or written, so that a copy need not fault to find out. */

static uintptr_t page_of(uintptr_t address)
{
    return address & -(uintptr_t)getpagesize();
}

static bool is_on_own_stack(struct range range)
{
    static _Thread_local struct range stack;
    pthread_attr_t attributes;
    if (!stack.end && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        void *bottom;
        size_t bytes;
        pthread_attr_getstack(&attributes, &bottom, &bytes);
        pthread_attr_destroy(&attributes);
        stack = (struct range){(uintptr_t)bottom, (uintptr_t)bottom + bytes};
    }
    /* Without a limit on its size, the main thread's stack is said to reach down to the heap. */
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    return stack.start <= here && here <= range.start && range.end <= stack.end;
}

/* Has Linux add 0 to the word there, atomically, which fails where a store would fault. */
static bool takes_stores(uintptr_t address)
{
    uint32_t unwatched = 0;
    long result = syscall(SYS_futex, &unwatched, FUTEX_WAKE_OP_PRIVATE, 0, 0, address & -sizeof(uint32_t),
                          FUTEX_OP(FUTEX_OP_ADD, 0, FUTEX_OP_CMP_LT, 0));
    return result >= 0 || errno != EFAULT;
}

/* It looks at the two ends, which is enough for one object. */
static bool is_writable(struct range range)
{
    int user_errno = errno;
    uintptr_t last = range.end - 1;
    bool writable = is_on_own_stack(range) ||
                    (takes_stores(range.start) && (page_of(last) == page_of(range.start) || takes_stores(last)));
    errno = user_errno;
    return writable;
}

/* Gives the bytes read before a fault, or -1 if the system does not let a process read itself this way. */
static ssize_t read_until_fault(void *to, const struct iovec *from, int count, size_t bytes)
{
    int user_errno = errno;
    struct iovec local = {to, bytes};
    ssize_t done = syscall(SYS_process_vm_readv, getpid(), &local, 1, from, count, 0);
    if (done < 0 && errno == EFAULT)
        done = 0;
    errno = user_errno;
    return done;
}

/* Copies memory that may belong to something else, and be unmapped at any time. A page that cannot be read
 * comes out as zeros. */
static void read_tolerantly(char *to, struct range from)
{
    while (!is_void(from)) {
        size_t bytes = from.end - from.start;
        ssize_t done = read_until_fault(to, &(struct iovec){(void *)from.start, bytes}, 1, bytes);
        if (done < 0) {
            memcpy(to, (const void *)from.start, bytes);
            return;
        }
        if (done == 0) {
            uintptr_t next_page = page_of(from.start) + (uintptr_t)getpagesize();
            done = (ssize_t)(next_page < from.end ? next_page - from.start : bytes);
            memset(to, 0, (size_t)done);
        }
        to += done;
        from.start += (uintptr_t)done;
    }
}

/* The quick test, for a short range. False may only mean that the range is long. */
static bool is_plainly_readable(struct range range)
{
    enum { MOST_PAGES = 256 };
    struct iovec pages[MOST_PAGES];
    char bytes[MOST_PAGES];
    int count = 0;
    for (uintptr_t page = page_of(range.start); page < range.end; page += (uintptr_t)getpagesize()) {
        if (count == MOST_PAGES)
            return false;
        pages[count++] = (struct iovec){(void *)page, 1};
    }
    return read_until_fault(bytes, pages, count, (size_t)count) == count;
}

/* Where it cannot be told, they are taken to be. */
static bool has_readable_ends(struct range range)
{
    if (is_void(range) || is_on_own_stack(range))
        return true;
    char bytes[2];
    struct iovec ends[2] = {{(void *)range.start, 1}, {(void *)(range.end - 1), 1}};
    ssize_t done = read_until_fault(bytes, ends, 2, 2);
    return done < 0 || done == 2;
}

/* Memory that one allocation could span: neighbouring lines of /proc/self/maps with the same rights, which
 * map the same file or none. Anonymous memory also continues a file's, as .bss does. */
struct area {
    struct range range;
    char rights[5];
    unsigned long inode;
};

static bool read_area(FILE *maps, struct area *area)
{
    return fscanf(maps, "%" SCNxPTR "-%" SCNxPTR " %4s %*s %*s %lu%*[^\n]", &area->range.start, &area->range.end,
                  area->rights, &area->inode) == 4;
}

static bool continues_area(const struct area *area, const struct area *next)
{
    return next->range.start == area->range.end && strcmp(next->rights, area->rights) == 0 &&
           (next->inode == area->inode || next->inode == 0);
}

static uintptr_t distance_to(struct range range, uintptr_t address)
{
    if (address < range.start)
        return range.start - address;
    return address < range.end ? 0 : address - range.end + 1;
}

/* Cuts a range down to its part in one readable area: the nearest to `anchor` of those that it meets. */
static struct range readable_part(struct range range, uintptr_t anchor)
{
    if (is_plainly_readable(range))
        return range;
    int user_errno = errno;
    FILE *maps = fopen("/proc/self/maps", "re");
    struct range best = maps ? (struct range){0, 0} : range;
    struct area area, next;
    for (bool more = maps && read_area(maps, &next); more;) {
        area = next;
        while ((more = read_area(maps, &next)) && continues_area(&area, &next)) {
            area.range.end = next.range.end;
            area.inode = next.inode;
        }
        struct range part = common_range(area.range, range);
        bool is_nearer = is_void(best) || distance_to(part, anchor) < distance_to(best, anchor);
        if (area.rights[0] == 'r' && !is_void(part) && is_nearer)
            best = part;
    }
    if (maps)
        fclose(maps);
    errno = user_errno;
    return best;
}

static bool is_read_only(struct range range)
{
    return !is_writable(range) && !is_void(readable_part(range, range.start));
}

static int holds_address(struct dl_phdr_info *object, size_t size, void *address)
{
    (void)size;
    for (const ElfW(Phdr) *segment = object->dlpi_phdr; segment < object->dlpi_phdr + object->dlpi_phnum; segment++)
        if (segment->p_type == PT_LOAD && (uintptr_t)address - (object->dlpi_addr + segment->p_vaddr) < segment->p_memsz)
            return 1;
    return 0;
}

static bool is_static_storage(uintptr_t address)
{
    return dl_iterate_phdr(holds_address, (void *)address) != 0;
}
