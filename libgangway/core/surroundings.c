/* How far an object of uncertain size can reach. Linux tells what memory is readable, and the object cannot run
 * through the runtime's own. The caller holds the device's lock. */

/* No object is this long, so such a range only says that the end is not known. */
static const uintptr_t BOUNDLESS_BYTES = (uintptr_t)1 << 47;

/* Cuts a range short at some other memory, keeping the side on which the anchor lies. */
static void stop_at(struct range *range, uintptr_t anchor, uintptr_t start, size_t bytes)
{
    if (start > anchor && start < range->end)
        range->end = start;
    else if (start + bytes <= anchor && start + bytes > range->start)
        range->start = start + bytes;
}

static void stop_at_mapping(struct range *range, uintptr_t anchor, const struct mapping *mapping)
{
    if (mapping)
        stop_at(range, anchor, mapping->address, mapping->end - mapping->start);
}

static void stop_at_block(struct range *range, uintptr_t anchor, const struct block *block)
{
    if (block)
        stop_at(range, anchor, block->address, block->bytes);
}

/* Where device memory is the host's, it may border on the program's. A copy that took in the last region's copy
 * would double each time. */
static struct range stop_at_device_memory(const struct device *device, struct range range, uintptr_t anchor)
{
    bool has_own_addresses = device->gpu && !device->facts.is_processor && device->driver->gpu->platform != GW_CUDA;
    if (has_own_addresses)
        return range;
    stop_at_mapping(&range, anchor, table_floor(&device->by_device, anchor));
    stop_at_mapping(&range, anchor, table_ceiling(&device->by_device, anchor));
    for (const struct mapping *retired = device->retired.first; retired; retired = retired->next)
        stop_at_mapping(&range, anchor, retired);
    stop_at_block(&range, anchor, table_floor(&device->allocations, anchor));
    stop_at_block(&range, anchor, table_ceiling(&device->allocations, anchor));
    for (int class = 0; class < SIZE_CLASS_COUNT; class++)
        for (const struct block *spare = device->pool.spare[class]; spare; spare = spare->next)
            stop_at_block(&range, anchor, spare);
    return range;
}

/* The part of a range that may belong to the object at the anchor. The anchor may lie just outside its object, as
 * the pointer to a one-based array does. It is void for a pointer of which nothing is known and which leads to no
 * host memory: another library's device address, perhaps. */
static struct range surroundings(const struct device *device, struct range range, uintptr_t anchor)
{
    struct range readable = readable_part(range, anchor);
    if (is_void(readable) || distance_to(readable, anchor) > (uintptr_t)getpagesize())
        return range.end - range.start < BOUNDLESS_BYTES ? readable : (struct range){0, 0};
    return stop_at_device_memory(device, readable, anchor);
}
