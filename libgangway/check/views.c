/* Mappings as the checker sees them, and the pages of host memory that it watches. */

static struct table views_by_host[DISCRETE_LIMIT], views_by_device;
static int watched_devices;

/* How many reasons there are to look at an access to a page. Pages that are far apart share a count. */
enum { PAGE_SHIFT = 12, PAGE_COUNTS = 1 << 20 };
static _Atomic(uint32_t) page_counts[PAGE_COUNTS];

#define FOR_EACH_PAGE(count, start, end)                                                           \
    for (uintptr_t page = (start) >> PAGE_SHIFT, count; count = page % PAGE_COUNTS, page <= ((end) - 1) >> PAGE_SHIFT; page++)

static void watch_pages(uintptr_t start, uintptr_t end, int change)
{
    FOR_EACH_PAGE(count, start, end)
        atomic_store_explicit(&page_counts[count], page_counts[count] + change, memory_order_relaxed);
}

static inline bool is_watched(uintptr_t start, uintptr_t end)
{
    FOR_EACH_PAGE(count, start, end)
        if (atomic_load_explicit(&page_counts[count], memory_order_relaxed))
            return true;
    return false;
}

/* Arranges for what is known of a local variable to be forgotten when its function returns. */
static void note_if_local(uintptr_t address)
{
    pthread_attr_t attributes;
    if (!checking.stack_top && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        void *bottom;
        size_t bytes;
        pthread_attr_getstack(&attributes, &bottom, &bytes);
        pthread_attr_destroy(&attributes);
        checking.stack_top = (uintptr_t)bottom + bytes;
    }
    if ((uintptr_t)&attributes < address && address < checking.stack_top)
        checking.lowest_local = checking.lowest_local ? least(checking.lowest_local, address) : address;
}

static inline uintptr_t host_of(const struct view *view, uintptr_t address)
{
    return view->start + (address - view->address);
}

static inline uintptr_t device_of(const struct view *view, uintptr_t host)
{
    return view->address + (host - view->start);
}

/* The lowest view on a device that holds any of [start, end). */
static struct view *view_overlapping(int device, uintptr_t start, uintptr_t end)
{
    struct view *view = table_floor(&views_by_host[device], start);
    if (!view || view->end <= start)
        view = end - start > 1 ? table_ceiling(&views_by_host[device], start) : NULL;
    return view && view->start < end && start < end ? view : NULL;
}

/* The body may drop the view. */
#define FOR_EACH_VIEW(name, low, high)                                                             \
    for (uintptr_t each = 0, from = (low); each < (uintptr_t)watched_devices; each++, from = (low)) \
        for (struct view *name; from < (high) && (name = view_overlapping((int)each, from, high)) && (from = name->end);)

static inline struct view *view_at(struct shadow *shadow, uintptr_t address)
{
    struct view *view = shadow->view;
    if (!view || address - view->address < view->end - view->start)
        return view;
    view = table_floor(&views_by_device, address);
    return view && address - view->address < view->end - view->start ? shadow->view = view : NULL;
}

/* The view at a device address, if its two sides can be compared. */
static inline struct view *mirror_at(struct shadow *shadow, uintptr_t address)
{
    struct view *view = view_at(shadow, address);
    return view && !view->hostless && !view->blind ? view : NULL;
}

/* Where the side of a cell that is behind has its bytes, or 0. */
static uintptr_t behind(const struct view *view, const struct cell *cell, uintptr_t address)
{
    return cell->state == HOST_NEWER ? address : cell->state == DEVICE_NEWER && view ? host_of(view, address) : 0;
}

RARE static void split_cells(struct shadow *shadow, int shift)
{
    size_t count = shadow->bytes >> shift;
    struct cell *cells = resize(shadow->cells, count, sizeof *cells);
    for (size_t i = count; i-- > 0;) {
        size_t whole = i >> (shadow->shift - shift);
        uintptr_t address = shadow->start + (i << shift);
        uintptr_t old = behind(mirror_at(shadow, address), &cells[whole], address);
        struct cell cell = cells[whole];
        if (old && fingerprint(old - (address - shadow->start) + (whole << shadow->shift), 1u << shadow->shift) != cell.print)
            cell.state = SAME;
        cell.print = old ? fingerprint(old, 1u << shift) : 0;
        cells[i] = cell;
    }
    shadow->cells = cells;
    shadow->shift = shift;
    cells_epoch++;
}

/* The first of the cells that cover exactly these bytes of a block. */
static inline struct cell *cells_for(struct shadow *shadow, uintptr_t address, size_t bytes)
{
    size_t offset = address - shadow->start;
    int shift = __builtin_ctzll(offset | bytes | 8);
    if (shift < shadow->shift)
        split_cells(shadow, shift);
    return &shadow->cells[offset >> shadow->shift];
}

/* The body sees `cell`, with its device address `at` and its size `unit`. */
#define FOR_EACH_CELL(shadow, address, bytes)                                                      \
    for (struct cell *cell = cells_for(shadow, address, bytes); cell; cell = NULL)                 \
        for (uintptr_t at = (address), unit = 1u << (shadow)->shift; at < (address) + (bytes); at += unit, cell++)

/* Whether a side that the cells call behind still holds what it did then. A fingerprint is short, so
 * those of the next few cells must agree too. */
static bool is_untouched(struct view *view, uintptr_t address)
{
    enum { WITNESSES = 8 };
    size_t size = 1u << view->shadow->shift, bytes = least(WITNESSES * size, device_of(view, view->end) - address) & -size;
    FOR_EACH_CELL(view->shadow, address, bytes) {
        uintptr_t old = behind(view, cell, at);
        view->blind |= old && fingerprint(old, unit) != cell->print;
    }
    return !view->blind;
}

static void free_view(struct view *view)
{
    if (!view)
        return;
    if (!view->mapping) {
        free(view->shadow->cells);
        free(view->shadow);
    }
    free_view(view->past);
    free(view->shape);
    free(view);
}

static void unlist_view(struct view *view)
{
    if (view->hostless)
        return;
    table_remove(&views_by_host[view->device], view->start);
    watch_pages(view->start, view->end, -1);
    view->hostless = true;
}

/* For host memory that has ceased to exist. */
static void forget_view(struct view *view)
{
    unlist_view(view);
    if (!view->mapping)
        free_view(view);
}

/* Some programs give data that only the device uses a token address on the host. */
static bool exists_on_host(uintptr_t start, uintptr_t end)
{
    int user_errno = errno;
    uintptr_t page = start & -(uintptr_t)getpagesize();
    bool exists = msync((void *)page, end - page, MS_ASYNC) == 0;
    errno = user_errno;
    return exists;
}

static void open_view(const struct call *call, const struct mapping *mapping)
{
    if (!is_on_device(mapping->address))
        return;
    lock_checker();
    struct shadow *shadow = shadow_near(mapping->address);
    if (holds(shadow, mapping->address, mapping->end - mapping->start)) {
        struct view *view = shadow->view = new_zeroed(1, sizeof *view);
        *view = (struct view){mapping->start, mapping->end, mapping->address, mapping->base, shadow, mapping,
                              mapping->name == call->routine ? NULL : mapping->name, place_of_call(call),
                              .device = call->device->number, .hostless = !exists_on_host(mapping->start, mapping->end)};
        cells_for(shadow, view->address, view->end - view->start);
        watched_devices = (int)most(watched_devices, view->device + 1);
        for (struct view *ended; (ended = view_overlapping(view->device, view->start, view->end));) {
            unlist_view(ended);
            ended->start == view->start && ended->end == view->end ? (void)(view->past = ended) : free_view(ended);
        }
        table_insert(&views_by_device, view->address, view);
        if (!view->hostless) {
            table_insert(&views_by_host[view->device], view->start, view);
            watch_pages(view->start, view->end, 1);
            note_if_local(view->start);
        }
    }
    unlock_checker();
}

static struct view *view_of(const struct mapping *mapping)
{
    struct view *view = table_floor(&views_by_device, mapping->address);
    return view && view->mapping == mapping ? view : NULL;
}

/* Leaves DEVICE_NEWER only where the host will really miss a value, and returns whether it will anywhere. */
static bool settle_cells(struct view *view)
{
    bool loses = false, kept = view->mapping->block && !view->hostless && !view->blind;
    FOR_EACH_CELL(view->shadow, view->address, view->end - view->start) {
        if (kept && cell->state == DEVICE_NEWER && differ(at, host_of(view, at), unit))
            loses = true;
        else if (cell->state != UNWRITTEN)
            cell->state = SAME;
    }
    return loses;
}

static void close_view(const struct mapping *mapping)
{
    lock_checker();
    struct view *view = view_of(mapping);
    if (view) {
        struct shadow *shadow = view->shadow;
        table_remove(&views_by_device, view->address);
        if (shadow->bytes && settle_cells(view)) {
            view->shadow = memcpy(resize(NULL, 1, sizeof *shadow), shadow, sizeof *shadow);
            view->mapping = NULL;
            free_view(view->past);
            view->past = NULL;
            shadow->cells = NULL;
            shadow->bytes = 0;
            cells_epoch++;
        } else {
            unlist_view(view);
            free_view(view);
        }
        view = table_ceiling(&views_by_device, shadow->start);
        shadow->view = view && view->shadow == shadow ? view : NULL;
    }
    unlock_checker();
}
