/* Moving present data to other device addresses for the length of one region, and back. The caller holds the
 * device's lock throughout, and nothing else runs on the device meanwhile.
 *
 * Mappings that a kernel reaches from one address are put side by side, as they lie on the host. And where a
 * CPU kernel calls host code, which knows only the host's addresses, the device's globals change places with
 * the host's. */

struct move {
    struct mapping *mapping;
    uintptr_t home;
    struct mapping *room; /* set in the first of the moves into it; or null */
};

struct moves {
    struct move *list;
    int count;
    int exchanges; /* the first so many have changed places with the host's data */
};

/* Work that is queued or running has the old addresses. */
static void await_device(const struct call *call)
{
    await_busy_queues(call, call->device->queues);
    await_unlocked_kernels(call->device);
}

static void readdress(struct device *device, struct mapping *mapping, uintptr_t address)
{
    pthread_mutex_lock(&device->table_lock);
    table_remove(&device->by_device, mapping->address);
    mapping->former_address = mapping->address;
    mapping->address = address;
    table_insert(&device->by_device, address, mapping);
    pthread_mutex_unlock(&device->table_lock);
}

static bool was_target(const struct mapping *mapping, const struct attachment *attachment)
{
    return mapping && mapping->former_address &&
           mapping->former_address + (attachment->host[0] - mapping->start) == attachment->target;
}

static const struct mapping *moved_target(const struct device *device, const struct attachment *attachment)
{
    uintptr_t pointer = attachment->host[0];
    for (const struct mapping *each = find_by_base(device, pointer); each; each = each->same_base)
        if (was_target(each, attachment))
            return each;
    const struct mapping *containing = find_containing(device, pointer);
    return was_target(containing, attachment) ? containing : NULL;
}

/* Makes attached pointers follow the moves from `first` up to `end`. */
static void follow_moves(const struct call *call, const struct move *first, const struct move *end)
{
    struct device *device = call->device;
    struct attachment *attachment = first < end ? table_ceiling(&device->attachments, 0) : NULL;
    for (; attachment; attachment = table_ceiling(&device->attachments, attachment->cell + 1)) {
        const struct mapping *target = moved_target(device, attachment);
        const struct mapping *container = target ? find_containing(device, attachment->cell) : NULL;
        if (!container || container->is_on_loan)
            continue;
        attachment->target = device_address(target, attachment->host[0]);
        uintptr_t cell = device_address(container, attachment->cell);
        device->driver->copy(device, SYNCHRONOUS, UPLOAD_VALUE, cell, (uintptr_t)&attachment->target, sizeof(void *));
    }
    for (const struct move *move = first; move < end; move++)
        move->mapping->former_address = 0;
}

static void note_move(struct moves *moves, struct mapping *mapping, struct mapping *room)
{
    moves->list = resize(moves->list, moves->count + 1, sizeof *moves->list);
    moves->list[moves->count++] = (struct move){mapping, mapping->address, room};
}

static void copy_to_address(const struct call *call, struct mapping *mapping, uintptr_t address)
{
    call->device->driver->copy(call->device, SYNCHRONOUS, DEVICE_TO_DEVICE, address, mapping->address,
                               mapping->end - mapping->start);
    readdress(call->device, mapping, address);
}

/* Widens a reach to whole mappings, and to the other reaches that those meet. */
static struct range whole_reach(const struct region *region, struct range reach)
{
    const struct device *device = region->call.device;
    for (struct range before = {0, 0}; !range_holds(before, reach);) {
        before = reach;
        reach = hull(reach, range_of(find_containing(device, reach.start)));
        reach = hull(reach, range_of(find_containing(device, reach.end - 1)));
        FOR_EACH_PIECE(piece, region)
            if (ranges_meet(reach, piece->reach))
                reach = hull(reach, piece->reach);
    }
    return reach;
}

static bool lie_as_on_host(const struct device *device, struct range reach)
{
    const struct mapping *first = find_overlapping(device, reach.start, reach.end);
    FOR_EACH_MAPPING_IN(mapping, device, reach)
        if (device_address(first, mapping->start) != mapping->address)
            return false;
    return true;
}

static void put_side_by_side(const struct region *region, const struct piece *piece, struct moves *moves)
{
    const struct call *call = &region->call;
    if (is_void(piece->reach) || lie_as_on_host(call->device, piece->reach))
        return;
    struct range reach = whole_reach(region, piece->reach);
    if (process.tracing)
        trace(call, "gather the parts of %s, %zu bytes on %s", piece->item->name, (size_t)(reach.end - reach.start),
              say_device(call->device).text);
    await_device(call);
    uintptr_t start = reach.start & -(uintptr_t)MEMORY_ALIGNMENT;
    struct subject subject = {piece->item->name, true, start, 0, reach.end - start};
    struct mapping *room = new_mapping(call, subject, start, false);
    int first = moves->count;
    FOR_EACH_MAPPING_IN(mapping, call->device, reach) {
        if (mapping->is_on_loan)
            fail(call, acc_error_not_present,
                 "'%s' reaches data that cannot be laid out on %s for a region that calls host code\n"
                 "  write a clause that gives its length", piece->item->name, say_device(call->device).text);
        note_move(moves, mapping, moves->count == first ? room : NULL);
        copy_to_address(call, mapping, device_address(room, mapping->start));
    }
    follow_moves(call, moves->list + first, moves->list + moves->count);
}

static void exchange_bytes(uintptr_t a, uintptr_t b, size_t bytes)
{
    char held[4096];
    for (size_t done = 0; done < bytes; done += sizeof held) {
        size_t size = bytes - done < sizeof held ? bytes - done : sizeof held;
        memcpy(held, (void *)(a + done), size);
        memcpy((void *)(a + done), (void *)(b + done), size);
        memcpy((void *)(b + done), held, size);
    }
}

/* Whether host code can get at the data without being handed its address. */
static bool is_global(const struct mapping *mapping)
{
    if (mapping->allocatable || is_static_storage(mapping->start))
        return true;
    /* If the global pointer has moved on, the memory may have been freed. */
    bool is_abandoned = mapping->cell && is_static_storage(mapping->cell) && read_pointer(mapping->cell) != mapping->base;
    return (mapping->flags & GW_GLOBAL) && !is_abandoned;
}

static bool can_change_places(const struct mapping *mapping)
{
    return !mapping->unsure && is_global(mapping) && is_writable(range_of(mapping));
}

/* A constant holds what the host does. So does an unsure filler, and perhaps the runtime's own data. Their bytes stay.
 * They still take the host's address, or they would draw their neighbours away from theirs when put side by side. */
static bool can_borrow_host_bytes(const struct mapping *mapping)
{
    return is_static_storage(mapping->start) && !(mapping->unsure && mapping->attachment_count > 0);
}

static void change_places(struct device *device, struct mapping *mapping, uintptr_t address, uintptr_t home)
{
    if (!mapping->is_on_loan)
        exchange_bytes(mapping->start, home, mapping->end - mapping->start);
    readdress(device, mapping, address);
}

/* Only a device that runs CPU kernels calls host code, so the host can address both copies. */
static void exchange_globals(struct region *region, struct moves *moves)
{
    const struct call *call = &region->call;
    FOR_EACH_MAPPING_IN(mapping, call->device, ALL_MEMORY) {
        bool changes_places = can_change_places(mapping);
        if (!changes_places && !can_borrow_host_bytes(mapping))
            continue;
        mapping->is_on_loan = !changes_places;
        if (moves->count == 0)
            await_device(call);
        note_move(moves, mapping, NULL);
        change_places(call->device, mapping, mapping->start, mapping->address);
    }
    moves->exchanges = moves->count;
    /* Host code may change what the region itself only reads. */
    FOR_EACH_PIECE(piece, region) {
        bool is_exchanged = piece->mapping && piece->mapping->former_address && !piece->mapping->is_on_loan;
        if (is_exchanged && is_implicit(piece) && piece->action == GW_COPYIN && piece->copy == PLAIN_COPY)
            piece->action = GW_COPY;
    }
    follow_moves(call, moves->list, moves->list + moves->count);
}

static struct moves make_moves(struct region *region, bool calls_host)
{
    struct moves moves = {0};
    CHECKED(calls_host = false); /* the checker reports a stale global instead */
    if (calls_host && !region->call.device->gpu)
        exchange_globals(region, &moves);
    FOR_EACH_PIECE(piece, region)
        reach_named_sections(region, piece);
    FOR_EACH_PIECE(piece, region)
        put_side_by_side(region, piece, &moves);
    region->keeps_lock |= moves.count > 0;
    return moves;
}

/* The region's kernels have finished. */
static void undo_moves(const struct call *call, struct moves *moves)
{
    struct move *list = moves->list;
    if (moves->count == 0)
        return;
    for (int i = moves->exchanges; i < moves->count; i++)
        copy_to_address(call, list[i].mapping, list[i].home);
    follow_moves(call, list + moves->exchanges, list + moves->count);
    for (int i = 0; i < moves->exchanges; i++)
        change_places(call->device, list[i].mapping, list[i].home, list[i].home);
    follow_moves(call, list, list + moves->exchanges);
    for (int i = 0; i < moves->count; i++) {
        list[i].mapping->is_on_loan = false;
        if (list[i].room)
            drop_temporary(call, list[i].room);
    }
    free(list);
}
