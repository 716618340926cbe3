/* Each access of host code, against the mappings, queued copies and scars at its address. */

/* The oldest is forgotten to make room. */
enum { FLIGHT_LIMIT = 64 };
static struct flight flights[FLIGHT_LIMIT];
static int flight_count;

/* By start. Those in one table do not overlap. */
static struct table lost_values, garbage;
static atomic_bool has_garbage;

static void drop_flight(int i)
{
    watch_pages(flights[i].start, flights[i].end, -1);
    memmove(flights + i, flights + i + 1, (--flight_count - i) * sizeof *flights);
}

static void add_flight(uintptr_t start, struct rows rows, gw_place *place, const struct view *view, bool writes)
{
    if (flight_count == FLIGHT_LIMIT)
        drop_flight(0);
    struct flight *flight = &flights[flight_count++];
    *flight = (struct flight){start, start + (rows.count - 1) * rows.stride + rows.bytes, rows, now.lane, now.stamp, place, .writes = writes};
    keep_names(&flight->names, view ? view : &(struct view){.base = start, .origin = place});
    watch_pages(start, flight->end, 1);
    note_if_local(start);
}

static void land_flights(void)
{
    for (int i = flight_count - 1; i >= 0; i--)
        if (comes_after(NULL, flights[i].lane, flights[i].moment))
            drop_flight(i);
}

static void meet_flights(gw_place *place, uintptr_t start, uintptr_t end, bool writes)
{
    for (const struct flight *flight = flights; flight < flights + flight_count && !was_reported(place, NO_WAIT); flight++) {
        if (start >= flight->end || end <= flight->start || !(writes || flight->writes) || comes_after(now.lane, flight->lane, flight->moment))
            continue;
        uintptr_t first = most(start, flight->start);
        size_t into_row = flight->rows.count > 1 ? (first - flight->start) % flight->rows.stride : 0;
        if (into_row >= flight->rows.bytes)
            first += flight->rows.stride - into_row;
        if (first < end)
            report_flight(place, flight, first, end - start, writes);
    }
}

static struct scar *scar_overlapping(const struct table *scars, uintptr_t start, uintptr_t end)
{
    struct scar *scar = table_floor(scars, start);
    if (!scar || scar->end <= start)
        scar = table_ceiling(scars, start);
    return scar && scar->start < end && start < end ? scar : NULL;
}

static void heal(struct table *scars, uintptr_t start, uintptr_t end)
{
    for (struct scar *scar; (scar = scar_overlapping(scars, start, end)); free(scar)) {
        table_remove(scars, scar->start);
        if (scar->writer)
            watch_pages(scar->start, scar->end, -1);
    }
}

static void add_scar(const struct view *view, gw_place *download, gw_place *writer, uintptr_t start, uintptr_t end)
{
    struct table *scars = writer ? &lost_values : &garbage;
    heal(scars, start, end);
    struct scar *scar = resize(NULL, 1, sizeof *scar);
    *scar = (struct scar){start, end, download, .writer = writer};
    keep_names(&scar->names, view);
    table_insert(scars, start, scar);
    note_if_local(start);
    if (writer) {
        memcpy(scar->value, (const void *)device_of(view, start), end - start);
        watch_pages(start, end, 1);
    } else {
        has_garbage = true;
    }
}

/* Garbage is known by its value, so writes need not be followed. A value shorter than a word could be
 * the program's own, and is judged with its neighbours. */
static void meet_garbage(gw_place *place, uintptr_t start, uintptr_t end, enum access access)
{
    enum { WORD = 4 };
    const struct scar *scar = was_reported(place, UNINITIALIZED) ? NULL : scar_overlapping(&garbage, start, end);
    if (!scar)
        return;
    if (access == COPIES || end - start <= 16) {
        uintptr_t from = end - start < WORD ? most(start & -WORD, scar->start) : start;
        if (scar->start <= from && most(end, from + WORD) <= scar->end && is_poison(from, most(end, from + WORD) - from))
            report_scar(place, scar, start, end - start);
        return;
    }
    for (uintptr_t at = most(start, scar->start); at + 2 * WORD <= least(end, scar->end); at += WORD) {
        if (is_poison(at, 2 * WORD)) {
            report_scar(place, scar, at, end - start);
            return;
        }
    }
}

static void meet_lost_values(gw_place *place, uintptr_t start, uintptr_t end)
{
    const struct scar *scar = was_reported(place, STALE_ON_DEVICE) ? NULL : scar_overlapping(&lost_values, start, end);
    if (scar && !differ(scar->start, (uintptr_t)scar->value, scar->end - scar->start))
        report_scar(place, scar, scar->start, end - start);
}

static void read_view(gw_place *place, struct view *view, uintptr_t address, size_t bytes)
{
    /* Whole cells will do, and reading splits none. */
    size_t size = 1u << view->shadow->shift, before = (address - view->shadow->start) % size;
    FOR_EACH_CELL(view->shadow, address - before, (before + bytes + size - 1) & -size) {
        if (cell->state != DEVICE_NEWER)
            continue;
        uintptr_t first = most(at, address);
        bool differs = !view->mapping || differ(first, host_of(view, first), least(at + unit, address + bytes) - first);
        if (differs && is_untouched(view, at))
            report_stale_on_host(place, view, cell, host_of(view, first), bytes);
        if (differs)
            return;
    }
}

static void write_view(gw_place *place, struct view *view, uintptr_t address, size_t bytes, enum access access)
{
    FOR_EACH_CELL(view->shadow, address, bytes) {
        if (cell->state == ATTACHED || (access == MAY_WRITE && cell->state == UNWRITTEN))
            continue;
        bool unsure = access == MAY_WRITE && cell->state == DEVICE_NEWER && fingerprint(host_of(view, at), unit) == cell->print;
        if (!view->mapping || unsure) {
            cell->state = SAME;
            continue;
        }
        if (cell->state != HOST_NEWER)
            cell->print = fingerprint(at, unit);
        cell->state = HOST_NEWER;
        cell->writer = place->id;
        cell->written = 0;
    }
    free_view(view->past);
    view->past = NULL;
}

/* `mirror` is a view that the caller sees to itself, or null. */
static void access_host(gw_place *place, uintptr_t start, uintptr_t end, enum access access, const struct view *mirror)
{
    bool writes = access >= WRITES;
    meet_flights(place, start, end, writes);
    if (writes)
        heal(&lost_values, start, end);
    else if (!mirror)
        meet_lost_values(place, start, end);
    FOR_EACH_VIEW(view, start, end) {
        uintptr_t first = most(start, view->start), bytes = least(end, view->end) - first;
        if (view == mirror || view->blind)
            continue;
        if (writes)
            write_view(place, view, device_of(view, first), bytes, access);
        else if (!mirror && !was_reported(place, STALE_ON_HOST))
            read_view(place, view, device_of(view, first), bytes);
    }
}

/* `place` is null if `caller` stands for it. */
__attribute__((noinline)) static void examine_access(gw_place *place, const void *caller, uintptr_t start, size_t bytes, enum access access)
{
    if (thread.launch || bytes == 0 || start + bytes < start)
        return;
    int user_errno = errno;
    lock_checker();
    place = place ? numbered(place) : place_for(caller);
    if (!is_on_device(start)) {
        access_host(place, start, start + bytes, access, NULL);
        if (access < WRITES && has_garbage)
            meet_garbage(place, start, start + bytes, access);
    } else if (!was_reported(place, DEVICE_POINTER)) {
        report_device_pointer(place, start, bytes, access >= WRITES);
    }
    unlock_checker();
    errno = user_errno;
}

/* For an access that the program is about to make, of up to 16 bytes. */
static inline void watch_scalar(gw_place *place, const void *caller, const void *pointer, size_t bytes, enum access access)
{
    uintptr_t address = (uintptr_t)pointer;
    if (is_watched(address, address + 1) || is_on_device(address) ||
        (access < WRITES && atomic_load_explicit(&has_garbage, memory_order_relaxed) && *(const unsigned char *)pointer == POISON))
        examine_access(place, caller, address, bytes, access);
}

static void watch_range(const void *caller, const void *pointer, size_t bytes, enum access access)
{
    uintptr_t start = (uintptr_t)pointer;
    if (bytes > 0 && start + bytes > start && (is_watched(start, start + bytes) || is_on_device(start) || (access < WRITES && has_garbage)))
        examine_access(NULL, caller, start, bytes, access);
}

EXPORTED void __gangway_check_on_host(gw_place *place, const void *address, gw_word bytes, int writes)
{
    if (place->flags & GW_AGGREGATE)
        examine_access(place, NULL, (uintptr_t)address, (size_t)bytes, writes ? WRITES : COPIES);
    else
        watch_scalar(place, NULL, address, (size_t)bytes, writes ? WRITES : READS);
}

/* For host memory that ceases to exist. With a place, it is a fault if the device still needs it. */
static void forget_host_memory(gw_place *place, uintptr_t start, uintptr_t end)
{
    for (int i = flight_count - 1; i >= 0; i--) {
        if (start >= flights[i].end || end <= flights[i].start)
            continue;
        if (place && flights[i].writes)
            report_flight(place, &flights[i], most(start, flights[i].start), end - start, true);
        drop_flight(i);
    }
    heal(&lost_values, start, end);
    heal(&garbage, start, end);
    FOR_EACH_VIEW(view, start, end) {
        bool runtime_follows = checking.reallocating || stand_in_at(stand_ins, view->start);
        if (place && view->mapping && !view->mapping->allocatable && !runtime_follows)
            report_freed(place, view);
        view->freed = place != NULL;
        forget_view(view);
    }
}

static void watch_free(const void *caller, uintptr_t start, size_t bytes)
{
    if (bytes == 0 || thread.launch || !(is_watched(start, start + bytes) || has_garbage))
        return;
    int user_errno = errno;
    lock_checker();
    forget_host_memory(place_for(caller), start, start + bytes);
    unlock_checker();
    errno = user_errno;
}

/* Everything below `frame` on this thread's stack is dead. */
static void forget_locals(uintptr_t frame)
{
    lock_checker();
    forget_host_memory(NULL, checking.lowest_local, frame);
    checking.lowest_local = frame;
    unlock_checker();
}
