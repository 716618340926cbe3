/* Values that are read ahead of a region, and the sections that are inferred from them. The caller holds the
 * device's lock.
 *
 * An inferred section is a bound, and may be wider than what the region touches: `if (mine[i]) a[i] = 0` need
 * not reach the end of its loop. So such a section is cut down to readable memory, and only the bytes that
 * the region has changed are copied back. */

/* Makes the host's bytes what they will be when the call's queue gets to it. */
static void await_host_bytes(const struct call *call, uintptr_t host, size_t bytes)
{
    const struct driver *driver = call->device->driver;
    if (call->queue != SYNCHRONOUS && driver->awaits_download && driver->awaits_download(host, bytes))
        await_busy_queues(call, only_queue(call->queue));
}

/* Reads device memory as it will be when the call's queue gets to it. */
static void read_in_turn(const struct call *call, void *to, uintptr_t address, size_t bytes)
{
    await_busy_queues(call, only_queue(call->queue));
    call->device->driver->copy(call->device, SYNCHRONOUS, DOWNLOAD, (uintptr_t)to, address, bytes);
}

/* In host addresses, what gw_inference gives. */
struct extent {
    struct range possible, certain, filled;
};

struct inquiry {
    gw_inference inference;
    const struct region *region;
    bool may_wait; /* for a value that only the device has */
    bool gave_up;
};

/* Where the device has the value that a kernel will see, or 0 if the host has it. */
static uintptr_t newer_copy(const struct region *region, uintptr_t host, size_t bytes)
{
    const struct device *device = region->call.device;
    const struct mapping *mapping = find_present(device, host, bytes);
    if (!mapping)
        return is_device_address(device, host) ? host : 0;
    if (is_fresh(region, mapping))
        return 0;
    FOR_EACH_PIECE(piece, region)
        if ((piece->flags & GW_ALWAYS_IN) && range_holds(span_of(&piece->section), (struct range){host, host + bytes}))
            return 0;
    return device_address(mapping, host);
}

static const void *read_for_inference(gw_inference *inference, const void *host, gw_word bytes, void *buffer)
{
    struct inquiry *inquiry = (struct inquiry *)inference;
    const struct call *call = &inquiry->region->call;
    uintptr_t address = newer_copy(inquiry->region, (uintptr_t)host, (size_t)bytes);
    inquiry->gave_up |= address && !inquiry->may_wait;
    if (inquiry->gave_up)
        return memset(buffer, 0, (size_t)bytes);
    if (address) {
        read_in_turn(call, buffer, address, (size_t)bytes);
        return buffer;
    }
    await_host_bytes(call, (uintptr_t)host, (size_t)bytes);
    return host;
}

/* It stops at the ends of the address space. */
static uintptr_t offset_address(uintptr_t base, gw_word offset)
{
    uintptr_t address;
    if (__builtin_add_overflow(base, offset, &address))
        return offset < 0 ? 0 : UINTPTR_MAX;
    return address;
}

static struct range offset_range(uintptr_t base, const gw_word offsets[2])
{
    return (struct range){offset_address(base, offsets[0]), offset_address(base, offsets[1])};
}

static const struct range ALL_MEMORY = {0, UINTPTR_MAX};

/* Returns false if the item has no inference, or if that would have had to wait. */
static bool infer_extent(const struct region *region, const struct piece *piece, bool may_wait, struct extent *extent)
{
    if (piece->is_unbounded) {
        *extent = (struct extent){.possible = ALL_MEMORY};
        return true;
    }
    if (!piece->item->infer)
        return false;
    struct inquiry inquiry = {.inference.read = read_for_inference, .region = region, .may_wait = may_wait};
    const gw_inference *found = &inquiry.inference;
    piece->item->infer(region->words, &inquiry.inference);
    if (inquiry.gave_up)
        return false;
    if (found->wraps) {
        *extent = (struct extent){.possible = ALL_MEMORY};
        return true;
    }
    extent->possible = offset_range(piece->base, found->ranges[GW_POSSIBLE]);
    extent->certain = offset_range(piece->base, found->ranges[GW_CERTAIN]);
    extent->filled = offset_range(piece->base, found->ranges[GW_FILLED]);
    return true;
}

/* A condition may be behind a null pointer, which the region tests in some way that cannot be followed. */
static const void *read_for_condition(gw_inference *inference, const void *host, gw_word bytes, void *buffer)
{
    enum { FIRST_PAGE = 4096 };
    ((struct inquiry *)inference)->gave_up |= (uintptr_t)host < FIRST_PAGE;
    return read_for_inference(inference, host, bytes, buffer);
}

static enum gw_reached how_reached(const struct region *region, const struct piece *piece)
{
    struct inquiry inquiry = {.inference.read = read_for_condition, .region = region, .may_wait = true};
    enum gw_reached reached = piece->item->reached(region->words, &inquiry.inference);
    return inquiry.gave_up ? GW_PERHAPS : reached;
}

/* Uploads the whole mapping of a piece whose copy is not plain, and keeps what was sent. Pieces that overlap must
 * share that, since memory of other objects may change between two readings. */
static void upload_with_care(const struct call *call, const struct piece *piece)
{
    struct mapping *mapping = piece->mapping;
    struct section whole = flat_section(mapping->start, mapping->end);
    size_t bytes = whole.run_bytes;
    if (mapping->sent)
        return;
    await_host_bytes(call, mapping->start, bytes);
    mapping->sent = resize(NULL, bytes, 1);
    read_tolerantly(mapping->sent, range_of(mapping));

    struct event event;
    begin_section_transfer(&event, call, piece->item, mapping, &whole, bytes, UPLOAD);
    call->device->driver->copy(call->device, call->queue, UPLOAD_VALUE, mapping->address, (uintptr_t)mapping->sent, bytes);
    end_event(&event);
}

static void store_changes(char *host, const char *before, const char *after, size_t bytes)
{
    enum { BLOCK = 256 };
    for (size_t start = 0; start < bytes; start += BLOCK) {
        size_t end = bytes - start < BLOCK ? bytes : start + BLOCK;
        if (memcmp(before + start, after + start, end - start) == 0)
            continue;
        for (size_t i = start; i < end; i++)
            if (before[i] != after[i])
                host[i] = after[i];
    }
}

/* Copies back what the region has changed since upload_with_care. The host compares, so it must wait. */
static void download_changes(const struct call *call, const struct piece *piece)
{
    const struct table *attachments = &call->device->attachments;
    struct range range = span_of(&piece->section);
    size_t bytes = range.end - range.start;
    const char *sent = piece->mapping->sent + (range.start - piece->mapping->start);
    char *received = resize(NULL, bytes, 1);
    struct event event;
    begin_section_transfer(&event, call, piece->item, piece->mapping, &piece->section, bytes, DOWNLOAD);
    read_in_turn(call, received, device_address(piece->mapping, range.start), bytes);

    const struct attachment *attachment = table_ceiling(attachments, piece->mapping->start);
    for (; attachment && attachment->cell < range.end; attachment = table_ceiling(attachments, attachment->cell + 1)) {
        struct range cell = common_range(range, (struct range){attachment->cell, attachment->cell + attachment->bytes});
        if (!is_void(cell))
            memcpy(received + (cell.start - range.start), sent + (cell.start - range.start), cell.end - cell.start);
    }
    store_changes((char *)range.start, sent, received, bytes);
    end_event(&event);
    free(received);
}
