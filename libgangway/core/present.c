/* The present table: finding, adding and removing mappings. The caller holds the device's lock,
 * except that table_lock is enough for the functions that only find. */

/* Past either limit the host waits for retired memory, so that a loop of async regions is bounded. */
enum { RETIRED_COUNT_LIMIT = 1024, RETIRED_BYTES_LIMIT = 256 << 20 };

/* A pointer in device memory that holds a device address where the host's holds a host address. */
struct attachment {
    uintptr_t cell, target;
    size_t count; /* 0 if only a compute construct's implicit item has attached it */
    int queue;    /* where the pointer was written */
    size_t bytes; /* those of the pointer, or of the Fortran descriptor that it starts */
    struct range data; /* the section for which a clause last attached it, or void */
    uintptr_t host[]; /* what the host had there when it was written */
};

/* A section that is present in a mapping with gaps: see parts.c. */
struct part {
    struct part *next;
    size_t structured, dynamic;
    bool settled; /* it is neither arriving nor leaving with the directive under way */
    struct section section;
    gw_word dims[];
};

static uintptr_t device_address(const struct mapping *mapping, uintptr_t host)
{
    return mapping ? mapping->address + (host - mapping->start) : host;
}

static uintptr_t host_address(const struct mapping *mapping, uintptr_t address)
{
    return mapping->start + (address - mapping->address);
}

static struct mapping *find_containing(const struct device *device, uintptr_t host)
{
    struct mapping *mapping = table_floor(&device->by_host, host);
    return mapping && host < mapping->end ? mapping : NULL;
}

/* The lowest mapping that holds any of [start, end). */
static struct mapping *find_overlapping(const struct device *device, uintptr_t start, uintptr_t end)
{
    if (start >= end)
        return NULL;
    struct mapping *mapping = find_containing(device, start);
    if (!mapping)
        mapping = table_ceiling(&device->by_host, start);
    return mapping && mapping->start < end ? mapping : NULL;
}

static struct mapping *find_holding(const struct device *device, uintptr_t start, size_t bytes)
{
    struct mapping *mapping = find_containing(device, start);
    return mapping && bytes <= mapping->end - start ? mapping : NULL;
}

/* The newest mapping of a section of `base` that does not start there, such as base[10:n]. */
static struct mapping *find_by_base(const struct device *device, uintptr_t base)
{
    struct mapping *mapping = table_floor(&device->by_base, base);
    return mapping && mapping->base == base ? mapping : NULL;
}

/* What a pointer points at. A section mapped through that very pointer wins over another array that
 * it merely falls in, as the pointer to a one-based array may. */
static struct mapping *find_target(const struct device *device, uintptr_t pointer)
{
    struct mapping *containing = find_containing(device, pointer);
    if (containing && containing->base == pointer)
        return containing;
    struct mapping *section = find_by_base(device, pointer);
    return section ? section : containing;
}

/* Steps through the sections that were mapped through a pointer, from find_target's on. */
static struct mapping *next_section(const struct device *device, const struct mapping *mapping, uintptr_t pointer)
{
    const struct mapping *first = find_target(device, pointer);
    struct mapping *next = mapping == first ? find_by_base(device, pointer) : mapping->same_base;
    return next && next == first ? next->same_base : next;
}

static struct mapping *find_by_device(const struct device *device, uintptr_t address)
{
    struct mapping *mapping = table_floor(&device->by_device, address);
    return mapping && address - mapping->address < mapping->end - mapping->start ? mapping : NULL;
}

static bool is_device_address(const struct device *device, uintptr_t address)
{
    const struct block *block = table_floor(&device->allocations, address);
    return (block && address - block->address <= block->bytes) || find_by_device(device, address);
}

/* The mapping that holds all of [start, end), or null if none holds any of it. */
static struct mapping *find_whole(const struct call *call, const char *name, uintptr_t start,
                                  uintptr_t end)
{
    struct mapping *mapping = find_overlapping(call->device, start, end);
    if (mapping && (start < mapping->start || end > mapping->end))
        fail(call, acc_error_partly_present, "%s (%s) is only partly present on %s\n  it overlaps %s",
             say_variable(call, name).text, say_range(start, end).text,
             say_device(call->device).text, say_mapping(mapping).text);
    return mapping;
}

static _Noreturn void fail_absent(const struct call *call, const char *name, uintptr_t start,
                                  uintptr_t end)
{
    struct phrase extent = start < end ? say_range(start, end) : phrase("at 0x%" PRIxPTR, start);
    fail(call, acc_error_not_present, "%s (%s) is not present on %s", say_variable(call, name).text,
         extent.text, say_device(call->device).text);
}

static struct subject subject_of(const struct mapping *mapping, bool implicit)
{
    return (struct subject){mapping->name, implicit, mapping->start, mapping->address,
                            mapping->end - mapping->start};
}

static void discard_mapping(const struct call *call, struct mapping *mapping)
{
    if (mapping->block)
        release_block(call, mapping->block);
    for (struct part *part; (part = mapping->parts); free(part))
        mapping->parts = part->next;
    free(mapping);
}

/* Frees the retired mappings if their queues have finished, or after making sure that they have. */
static void reclaim_retired(const struct call *call, bool must)
{
    struct device *device = call->device;
    if (!device->retired.first)
        return;
    if (must || device->retired.count >= RETIRED_COUNT_LIMIT ||
        device->retired.bytes >= RETIRED_BYTES_LIMIT)
        await_busy_queues(call, device->retired.queues);
    else if (!queues_are_idle(device, device->retired.queues))
        return;

    pthread_mutex_lock(&device->table_lock);
    struct mapping *first = device->retired.first;
    memset(&device->retired, 0, sizeof device->retired);
    pthread_mutex_unlock(&device->table_lock);
    for (struct mapping *next; first; first = next) {
        next = first->next;
        discard_mapping(call, first);
    }
}

/* Null when there is no room. */
static struct block *obtain_block(const struct call *call, struct subject subject, bool overwritten)
{
    reclaim_retired(call, false);
    struct block *block = allocate_block(call, subject, overwritten);
    if (block)
        return block;
    reclaim_retired(call, true);
    drop_scratch(call->device);
    return allocate_block(call, subject, overwritten);
}

/* A mapping that is in no table yet. With no subject.address, it gets memory of its own. */
static struct mapping *new_mapping(const struct call *call, struct subject subject, uintptr_t base,
                                   bool overwritten)
{
    struct block *block = subject.address ? NULL : obtain_block(call, subject, overwritten);
    if (!subject.address && !block)
        fail(call, acc_error_out_of_memory, "out of memory on %s for %s (%s): %zu of %zu bytes are free",
             say_device(call->device).text, say_variable(call, subject.name).text,
             say_range(subject.host, subject.host + subject.bytes).text, free_memory(call->device),
             call->device->facts.memory);
    struct mapping *mapping = resize(NULL, 1, sizeof *mapping);
    *mapping = (struct mapping){
        .start = subject.host,
        .end = subject.host + subject.bytes,
        .address = block ? block->address : subject.address,
        .base = base,
        .block = block,
        .queues = only_queue(call->queue),
        .name = subject.name,
        .site = call->site,
    };
    return mapping;
}

/* No part of it may be present. */
static void add_mapping(const struct call *call, struct mapping *mapping, uint64_t now, bool implicit)
{
    struct device *device = call->device;
    mapping->born = now;
    pthread_mutex_lock(&device->table_lock);
    table_insert(&device->by_host, mapping->start, mapping);
    table_insert(&device->by_device, mapping->address, mapping);
    if (mapping->base != mapping->start) {
        if ((mapping->same_base = find_by_base(device, mapping->base)))
            table_remove(&device->by_base, mapping->base);
        table_insert(&device->by_base, mapping->base, mapping);
    }
    pthread_mutex_unlock(&device->table_lock);
    CHECKED(open_view(call, mapping));
    send_data_event(call, acc_ev_create, subject_of(mapping, implicit));
}

static void unchain_base(struct device *device, struct mapping *mapping)
{
    struct mapping *first = find_by_base(device, mapping->base), **link = &first;
    while (*link != mapping)
        link = &(*link)->same_base;
    *link = mapping->same_base;
    table_remove(&device->by_base, mapping->base);
    if (first)
        table_insert(&device->by_base, mapping->base, first);
}

static void forget_attachment(struct device *device, struct mapping *container,
                              struct attachment *attachment)
{
    table_remove(&device->attachments, attachment->cell);
    container->attachment_count--;
    free(attachment);
}

/* Frees a mapping that is in no table: at once, or when the queues that use it have finished. The
 * caller holds table_lock, and this releases it, so that a kernel finds the mapping throughout. */
static void retire_and_unlock(const struct call *call, struct mapping *mapping)
{
    struct device *device = call->device;
    bool later = call->queue != SYNCHRONOUS;
    free(mapping->sent);
    if (later) {
        mapping->next = device->retired.first;
        device->retired.first = mapping;
        device->retired.count++;
        device->retired.bytes += mapping->end - mapping->start;
        device->retired.queues |= mapping->queues | only_queue(call->queue);
    }
    pthread_mutex_unlock(&device->table_lock);
    if (!later)
        discard_mapping(call, mapping);
}

/* Like a GPU's own free, a synchronous end of a lifetime waits for the work that uses the memory. */
static void await_users(const struct call *call, struct mapping *mapping)
{
    if (call->queue == SYNCHRONOUS) {
        await_busy_queues(call, mapping->queues);
        mapping->queues = 0;
    }
}

/* Waits for other threads' synchronous regions. No more can start, since the caller has the lock. */
static void await_unlocked_kernels(const struct device *device)
{
    while (device->unlocked_kernels > 0)
        nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL);
}

/* Takes a mapping out of the tables, and returns holding table_lock. */
static void withdraw_and_lock(const struct call *call, struct mapping *mapping, bool implicit)
{
    struct device *device = call->device;
    await_users(call, mapping);
    send_data_event(call, acc_ev_delete, subject_of(mapping, implicit));
    CHECKED(close_view(mapping));
    while (mapping->attachment_count > 0)
        forget_attachment(device, mapping, table_ceiling(&device->attachments, mapping->start));

    pthread_mutex_lock(&device->table_lock);
    table_remove(&device->by_host, mapping->start);
    table_remove(&device->by_device, mapping->address);
    if (mapping->base != mapping->start)
        unchain_base(device, mapping);
}

static void remove_mapping(const struct call *call, struct mapping *mapping, bool implicit)
{
    withdraw_and_lock(call, mapping, implicit);
    mapping->died = tick();
    retire_and_unlock(call, mapping);
}

/* Makes a mapping stand for other host bytes, with the same counts. It keeps its values only if it keeps its
 * size. The call is synchronous. */
static void move_mapping(const struct call *call, struct mapping *mapping, uintptr_t start, uintptr_t end)
{
    withdraw_and_lock(call, mapping, true);
    pthread_mutex_unlock(&call->device->table_lock);
    for (struct mapping *dead; (dead = find_overlapping(call->device, start, end)) && !dead->structured;)
        remove_mapping(call, dead, true); /* it was freed with no exit data */
    if (end - start != mapping->end - mapping->start) {
        release_block(call, mapping->block);
        struct mapping *resized = new_mapping(call, (struct subject){mapping->name, true, start, 0, end - start}, start, false);
        mapping->block = resized->block;
        mapping->address = resized->address;
        free(resized);
    }
    mapping->base = mapping->start = start;
    mapping->end = end;
    add_mapping(call, mapping, tick(), true);
    mapping->moved = mapping->born;
}

/* For a mapping that was never added. */
static void drop_temporary(const struct call *call, struct mapping *mapping)
{
    pthread_mutex_lock(&call->device->table_lock);
    retire_and_unlock(call, mapping);
}
