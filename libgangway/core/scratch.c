/* The device memory that the runtime takes for itself on a GPU. Tools and acc_property_free_memory do
 * not see it. The caller holds the device's lock. */

enum { STACK_SLOT = 0, ARGUMENT_SLOT, FIRST_LAUNCHER_SLOT };

/* Gives up the scratch of every queue but that of a launcher now running. */
static void drop_scratch(struct device *device)
{
    for (int index = 0; device->gpu && index < GPU_QUEUE_COUNT; index++) {
        struct gpu_queue *queue = &device->gpu->queues[index];
        if (!queue->scratch || queue == device->gpu->running_queue)
            continue;
        device->driver->finish(device, index == SYNCHRONOUS_INDEX ? SYNCHRONOUS : index);
        for (int slot = 0; slot < queue->scratch_count; slot++)
            if (queue->scratch[slot])
                return_block(device, queue->scratch[slot]);
        free(queue->scratch);
        queue->scratch = NULL;
        queue->scratch_count = 0;
    }
}

static struct block *own_block(const struct call *call, size_t bytes, const char *purpose)
{
    struct device *device = call->device;
    struct block *block = NULL;
    if (bytes <= device->facts.memory && !(block = take_block(device, bytes))) {
        drop_scratch(device);
        block = take_block(device, bytes);
    }
    if (!block)
        fail(call, acc_error_out_of_memory, "out of memory on %s for %zu bytes of %s",
             say_device(device).text, bytes, purpose);
    return block;
}

static struct block *own_zeroed_block(const struct call *call, size_t bytes, const char *purpose)
{
    struct block *block = own_block(call, bytes, purpose);
    call->device->driver->fill(call->device, SYNCHRONOUS, block->address, 0, bytes);
    return block;
}

/* A slot only grows, so a repeated region allocates nothing. */
static uintptr_t queue_scratch(const struct call *call, int slot, size_t bytes)
{
    struct device *device = call->device;
    struct gpu_queue *queue = &device->gpu->queues[queue_index(call->queue)];
    if (slot >= queue->scratch_count) {
        queue->scratch = resize(queue->scratch, slot + 1, sizeof *queue->scratch);
        while (queue->scratch_count <= slot)
            queue->scratch[queue->scratch_count++] = NULL;
    }
    struct block **block = &queue->scratch[slot];
    if (*block && (*block)->room < bytes) {
        device->driver->finish(device, call->queue);
        return_block(device, *block);
        *block = NULL;
    }
    if (!*block)
        *block = own_block(call, bytes, "private data");
    if (queue->team_range_count == queue->team_range_room)
        queue->team_ranges = resize(queue->team_ranges, ++queue->team_range_room, sizeof *queue->team_ranges);
    queue->team_ranges[queue->team_range_count++] = (struct team_range){(gw_word)(*block)->address, (gw_word)bytes};
    return (*block)->address;
}
