/* What a launcher finds out, ahead of a kernel, about the stack that its threads will need. The caller holds the
 * device's lock. */

enum { WINDOW_BYTES = 16 << 10 };

/* A copy of some device memory, so that neighbouring words cost one download. */
struct window {
    uintptr_t start, end;
    char bytes[];
};

/* Finds the device memory around an address: mapped data, a block of acc_malloc's, or a launcher's own. */
static bool find_memory(const struct call *call, uintptr_t address, uintptr_t *start, uintptr_t *end)
{
    const struct device *device = call->device;
    const struct mapping *mapping = find_by_device(device, address);
    if (mapping) {
        *start = mapping->address;
        *end = mapping->address + (mapping->end - mapping->start);
        return true;
    }
    const struct gpu_queue *queue = &device->gpu->queues[queue_index(call->queue)];
    for (int slot = -1; slot < queue->scratch_count; slot++) {
        const struct block *block = slot < 0 ? table_floor(&device->allocations, address) : queue->scratch[slot];
        if (block && address - block->address < block->room) {
            *start = block->address;
            *end = block->address + block->room;
            return true;
        }
    }
    return false;
}

/* Gives a window that holds some bytes, or null if they are not the device's. It waits for the call's queue. */
static const struct window *window_on(const struct call *call, struct table *windows, uintptr_t address, size_t bytes)
{
    struct window *window = table_floor(windows, address);
    if (window && address < window->end)
        return bytes <= window->end - address ? window : NULL;
    uintptr_t start, end;
    if (!find_memory(call, address, &start, &end) || bytes > end - address)
        return NULL;
    start += (address - start) / WINDOW_BYTES * WINDOW_BYTES;
    if (end - start > WINDOW_BYTES)
        end = start + WINDOW_BYTES;
    window = resize(NULL, 1, sizeof *window + (end - start));
    *window = (struct window){start, end};
    call->device->driver->copy(call->device, call->queue, DOWNLOAD, (uintptr_t)window->bytes, start, end - start);
    if (call->queue != SYNCHRONOUS)
        call->device->driver->finish(call->device, call->queue);
    table_insert(windows, start, window);
    return bytes <= end - address ? window : NULL;
}

static void close_windows(struct table *windows)
{
    for (struct window *window; (window = table_ceiling(windows, 0)); free(window))
        table_remove(windows, window->start);
    table_discard(windows);
}

/* Gives the stack for each thread of a kernel. A forecast that the device could not meet is taken to be wrong, since it
 * may be for a path that no thread takes. */
static gw_word stack_for(const struct device *device, const gw_kernel *kernel, const struct total_needs *needs,
                         gw_word expected)
{
    const struct gpu_limits *limits = &device->gpu->limits;
    gw_word room = (gw_word)(free_memory(device) / 2);
    if (limits->largest_allocation)
        room = lesser(room, (gw_word)limits->largest_allocation);
    gw_word fewest_threads = kernel->layout == GW_ONE_THREAD ? 1 : greater(limits->warp, 1);
    if (!(needs->flags & GW_OPEN_STACK) || expected > room / fewest_threads - needs->stack)
        return needs->stack;
    return needs->stack + ((expected + 15) & -16);
}
