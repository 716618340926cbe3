/* What host code needs to allocate the left side of a region's assignment, ahead of the region. */

static gw_word serve___gangway_is_current(gw_word address, gw_word bytes)
{
    struct call call = open_routine("an assignment", acc_async_sync);
    if (shares_memory(&call))
        return true;
    struct device *device = call.device;
    uintptr_t start = (uintptr_t)address, end = start + (uintptr_t)bytes;
    bool current = true;
    pthread_mutex_lock(&device->lock);
    for (struct mapping *mapping; current && (mapping = find_overlapping(device, start, end)); start = mapping->end) {
        start = start > mapping->start ? start : mapping->start;
        size_t length = (end < mapping->end ? end : mapping->end) - start;
        void *copy = resize(NULL, length, 1);
        await_users(&call, mapping);
        device->driver->copy(device, SYNCHRONOUS, DOWNLOAD, (uintptr_t)copy, device_address(mapping, start), length);
        current = memcmp(copy, (const void *)start, length) == 0;
        free(copy);
    }
    pthread_mutex_unlock(&device->lock);
    return current;
}

/* Points the device's descriptors that led to the old copy of a component at its new one. */
static void attach_again(const struct call *call, uintptr_t old_address, const struct mapping *mapping)
{
    struct attachment *attachment;
    for (uintptr_t from = 0; (attachment = table_ceiling(&call->device->attachments, from));) {
        from = attachment->cell + 1;
        if (attachment->target != old_address || read_pointer(attachment->cell) != mapping->start)
            continue;
        attachment->target = mapping->address;
        write_attachment(call, find_containing(call->device, attachment->cell), attachment, mapping->address, true);
    }
}

static void follow_reallocation(const struct call *call, const struct allocatable *old, const struct allocatable *new)
{
    struct mapping *mapping = find_overlapping(call->device, old->start, old->end);
    if (!mapping)
        return;
    if (mapping->start != old->start || mapping->end != old->end || !mapping->block)
        fail(call, acc_error_partly_present,
             "this assignment gives '%s' another shape, which its copy on %s cannot follow\n"
             "  that is only a part of it, or is the program's own memory: %s",
             new->name, say_device(call->device).text, say_mapping(mapping).text);
    uintptr_t old_address = mapping->address;
    move_mapping(call, mapping, new->start, new->end);
    attach_again(call, old_address, mapping);
}

/* The device's copy of a component's parent must not bring an old descriptor back to the host. */
static void refresh_descriptor(const struct call *call, const gw_word *variable)
{
    uintptr_t cell = (uintptr_t)variable[GW_WATCH_CELL];
    size_t rank = (size_t)variable[GW_WATCH_RANK];
    size_t bytes = rank ? sizeof(struct descriptor) + rank * sizeof(struct descriptor_dim) : sizeof(void *);
    struct mapping *parent = find_holding(call->device, cell, bytes);
    if (parent && !find_attachment(call->device, cell))
        call->device->driver->copy(call->device, SYNCHRONOUS, UPLOAD_VALUE, device_address(parent, cell), cell, bytes);
}

static void serve___gangway_reallocated(const gw_word *variables, gw_word declared, const char *name, const char *place)
{
    struct allocatable old = {.name = name}, new = {.name = name, .moved_in = true};
    note_storage(&old, variables);
    note_storage(&new, variables + GW_WATCH_WORDS);
    /* An empty array has a byte of its own, whose mapping keeps the counts of the constructs that are still open. */
    old.end += old.start && old.start == old.end;
    new.end += new.start == new.end;
    CHECKED(checking.reallocating = false);
    need_runtime();
    struct call call = routine_call(place);
    FOR_EACH_DEVICE(device) {
        call.device = device;
        pthread_mutex_lock(&device->lock);
        if (device->running && !device->driver->shares_memory) {
            follow_reallocation(&call, &old, &new);
            refresh_descriptor(&call, variables + GW_WATCH_WORDS);
        }
        pthread_mutex_unlock(&device->lock);
    }

    /* The mappings have moved, so only the record of a declared variable is left behind. */
    pthread_mutex_lock(&declarations_lock);
    struct allocatable *record = table_floor(&allocatables, old.start);
    if (record && record->start == old.start) {
        table_remove(&allocatables, old.start);
        free(record);
        declared = true;
    }
    pthread_mutex_unlock(&declarations_lock);
    if (declared)
        add_allocatable(new);
}

static void serve___gangway_stop(const void *place, const void *message)
{
    struct call call = routine_call(place);
    fail(&call, acc_error_execution, "%s", (const char *)message);
}
