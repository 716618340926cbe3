/* What a copy does to the cells, on both of its sides. */

/* So that a download of a large array with many lost values stays cheap. */
enum { MOST_SCARS = 32 };

/* The block that holds the device's side of a copy, or null if none does. */
static struct shadow *shadow_for_copy(gw_place *place, uintptr_t address, size_t bytes, bool writes)
{
    if (!is_on_device(address))
        return NULL;
    if (holds(shadow_near(address), address, bytes))
        return shadow_near(address);
    if (access_device(place, address, bytes, writes))
        report_finding(&finding);
    return NULL;
}

/* The view whose two sides a copy joins, or null. */
static struct view *joined_view(struct shadow *shadow, uintptr_t address, uintptr_t host, size_t bytes)
{
    struct view *view = shadow ? view_at(shadow, address) : NULL;
    return view && host_of(view, address) == host && host + bytes <= view->end ? view : NULL;
}

/* Whether the device had a newer value than the one that now comes from the host, in an earlier mapping. */
static const struct cell *dropped_value(const struct view *view, uintptr_t host)
{
    const struct view *past = view ? view->past : NULL;
    if (!past || past->blind)
        return NULL;
    size_t unit = 1u << past->shadow->shift, offset = (host - past->start) & -unit;
    const struct cell *cell = &past->shadow->cells[offset / unit];
    return cell->state == DEVICE_NEWER && is_untouched(view->past, past->address + offset) ? cell : NULL;
}

static void upload_cells(gw_place *place, uintptr_t address, uintptr_t host, size_t bytes)
{
    struct shadow *shadow = shadow_for_copy(place, address, bytes, true);
    struct view *view = joined_view(shadow, address, host, bytes);
    access_host(place, host, host + bytes, COPIES, view);
    if (!shadow)
        return;
    bool scarred = scar_overlapping(&garbage, host, host + bytes);
    found = false;
    FOR_EACH_CELL(shadow, address, bytes) {
        order_write(cell, place, at, unit);
        cell->state = SAME;
        const struct cell *dropped = dropped_value(view, host + (at - address));
        if (scarred && is_poison(host + (at - address), unit)) {
            cell->state = UNWRITTEN;
        } else if (dropped) {
            cell->state = REVERTED;
            cell->writer = dropped->writer;
        } else if (!view) {
            make_device_newer(shadow, cell, at, unit);
        }
    }
    if (found)
        report_finding(&finding);
    if (view && view->past) {
        free_view(view->past);
        view->past = NULL;
    }
}

/* Returns false if the host's memory has been freed, and the copy could only do harm. */
static bool download_cells(gw_place *place, uintptr_t host, uintptr_t address, size_t bytes)
{
    struct shadow *shadow = shadow_for_copy(place, address, bytes, false);
    struct view *view = joined_view(shadow, address, host, bytes);
    if (view && view->freed && !view->mapping->structured && !view->mapping->dynamic)
        return false;
    access_host(place, host, host + bytes, MAY_WRITE, view); /* another device's newer value stays valid */
    if (!shadow)
        return true;
    uintptr_t first_unwritten = 0, last_unwritten = 0;
    int scars = 0;
    found = false;
    FOR_EACH_CELL(shadow, address, bytes) {
        uintptr_t to = host + (at - address);
        if (cell->state == ATTACHED)
            continue;
        order_read(cell, place, at, unit);
        if ((cell->state == UNWRITTEN || cell->state == HOST_NEWER) && is_poison(at, unit)) {
            first_unwritten = first_unwritten ? first_unwritten : to;
            last_unwritten = to + unit;
            cell->state = view ? UNWRITTEN : cell->state;
            continue;
        }
        if (view && cell->state == HOST_NEWER && scars < MOST_SCARS && differ(at, to, unit) && is_untouched(view, at)) {
            add_scar(view, place, places[cell->writer], to, to + unit);
            scars++;
        }
        if (view)
            cell->state = SAME;
    }
    if (found)
        report_finding(&finding);
    if (first_unwritten)
        add_scar(view ? view : &(struct view){.base = host, .origin = place}, place, NULL, first_unwritten, last_unwritten);
    return true;
}

static void copy_device_cells(gw_place *place, uintptr_t to, uintptr_t from, size_t bytes)
{
    struct shadow *source = shadow_for_copy(place, from, bytes, false), *target = shadow_for_copy(place, to, bytes, true);
    found = false;
    if (source)
        FOR_EACH_CELL(source, from, bytes)
            order_read(cell, place, at, unit);
    if (target)
        write_cells(target, place, to, bytes);
    if (found)
        report_finding(&finding);
}

/* For what the runtime writes itself: pointers, and the zeros of the zero modifier. */
static void set_cells(uintptr_t address, size_t bytes, enum state state)
{
    lock_checker();
    if (is_on_device(address) && holds(shadow_near(address), address, bytes))
        FOR_EACH_CELL(shadow_near(address), address, bytes)
            cell->state = state;
    unlock_checker();
}

/* The program did not ask for such an upload, so it may change the source without waiting. */
static bool takes_value(const gw_item *item)
{
    return item && (item->action == GW_FIRSTPRIVATE || (item->flags & GW_IMPLICIT));
}

static void checked_copy_rows(struct device *device, int queue, enum direction direction, uintptr_t to, uintptr_t from, struct rows rows)
{
    lock_checker();
    gw_place *place = place_of_call(checking.copy);
    begin_work(device, queue);
    for (size_t row = 0, offset = 0; row < rows.count; row++, offset += rows.stride) {
        if (direction == UPLOAD)
            upload_cells(place, to + offset, from + offset, rows.bytes);
        else if (direction == DEVICE_TO_DEVICE)
            copy_device_cells(place, to + offset, from + offset, rows.bytes);
        else if (!download_cells(place, to + offset, from + offset, rows.bytes))
            break;
        memmove((void *)(to + offset), (const void *)(from + offset), rows.bytes);
    }
    if (now.lane && (direction == DOWNLOAD || (direction == UPLOAD && !takes_value(checking.item)))) {
        uintptr_t host = direction == UPLOAD ? from : to, address = direction == UPLOAD ? to : from;
        const struct view *view = is_on_device(address) ? joined_view(shadow_near(address), address, host, rows.bytes) : NULL;
        add_flight(host, rows, place, view, direction == DOWNLOAD);
    }
    end_work();
    unlock_checker();
}

static void checked_copy(struct device *device, int queue, enum direction direction, uintptr_t to, uintptr_t from, size_t bytes)
{
    if (checking.copy && direction != UPLOAD_VALUE) {
        checked_copy_rows(device, queue, direction, to, from, (struct rows){1, bytes, 0});
        return;
    }
    memmove((void *)to, (const void *)from, bytes);
    set_cells(to, bytes, ATTACHED);
}

static void checked_fill(struct device *device, int queue, uintptr_t address, int byte, size_t bytes)
{
    (void)device, (void)queue;
    memset((void *)address, byte, bytes);
    if (byte != POISON)
        set_cells(address, bytes, SAME);
}

/* A scalar that a region gets by value, from the device if `mapping` is not null. */
static void note_value(const struct call *call, const struct mapping *mapping, uintptr_t host, size_t bytes)
{
    if (!mapping && !is_watched(host, host + bytes))
        return;
    lock_checker();
    gw_place *place = place_of_call(call);
    begin_work(call->device, call->queue);
    if (!mapping)
        access_host(place, host, host + bytes, COPIES, NULL);
    else if (access_device(place, device_address(mapping, host), bytes, false) && finding.fault != UNINITIALIZED)
        report_finding(&finding);
    end_work();
    unlock_checker();
}

/* For a library that takes either kind of address, as MPI may. */
static void watch_buffer(const void *caller, const void *pointer, size_t bytes, enum access access)
{
    uintptr_t address = (uintptr_t)pointer;
    if (!is_on_device(address)) {
        watch_range(caller, pointer, bytes, access);
        return;
    }
    lock_checker();
    begin_work(NULL, SYNCHRONOUS);
    if (access_device(place_for(caller), address, bytes, access >= WRITES))
        report_finding(&finding);
    if (access == MAY_WRITE)
        set_cells(address, bytes, SAME);
    end_work();
    unlock_checker();
}
