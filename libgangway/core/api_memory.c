/* The API routines that allocate and copy device memory directly. */

static void *serve_acc_malloc(size_t bytes)
{
    struct call call = open_routine("acc_malloc", acc_async_sync);
    struct device *device = call.device;
    if (bytes == 0)
        return NULL;
    pthread_mutex_lock(&device->lock);
    struct block *block = obtain_block(&call, (struct subject){.bytes = bytes}, false);
    void *address = block ? (void *)block->address : NULL;
    if (block) {
        pthread_mutex_lock(&device->table_lock);
        table_insert(&device->allocations, block->address, block);
        pthread_mutex_unlock(&device->table_lock);
    }
    pthread_mutex_unlock(&device->lock);
    return address;
}

/* Any queued kernel may hold the address as a deviceptr, so all of them finish first. */
static bool free_if_owned(struct call *call, struct device *device, uintptr_t address)
{
    call->device = device;
    pthread_mutex_lock(&device->lock);
    struct block *block = table_floor(&device->allocations, address);
    bool owned = block && block->address == address;
    if (owned) {
        await_busy_queues(call, device->queues);
        free_allocation(call, block);
    }
    pthread_mutex_unlock(&device->lock);
    return owned;
}

static void serve_acc_free(void *address)
{
    struct call call = routine_call("acc_free");
    if (!address || free_if_owned(&call, current_device(&call), (uintptr_t)address))
        return;
    FOR_EACH_DEVICE(device)
        if (free_if_owned(&call, device, (uintptr_t)address))
            return;
    call.device = current_device(&call);
    fail(&call, acc_error_invalid_argument,
         "%p did not come from acc_malloc, or acc_free or a shutdown has already freed it", address);
}

static bool has_bytes_to_copy(const struct call *call, const void *to, const void *from, size_t bytes)
{
    if (bytes > 0) {
        need_pointer(call, to, "the destination");
        need_pointer(call, from, "the source");
    }
    return bytes > 0;
}

static void copy_memory(const struct call *call, enum direction direction, void *to, void *from,
                        size_t bytes)
{
    if (!has_bytes_to_copy(call, to, from, bytes) || to == from)
        return;
    struct event event = {.heard = false};
    if (direction != DEVICE_TO_DEVICE) {
        bool up = direction == UPLOAD;
        struct subject subject = {.host = (uintptr_t)(up ? from : to),
                                  .address = (uintptr_t)(up ? to : from), .bytes = bytes};
        begin_transfer(&event, call, direction, &subject);
    } else if (process.tracing) {
        trace(call, "copy %zu bytes on %s, %s", bytes, say_device(call->device).text,
              say_queue(call).text);
    }

    /* A queued copy keeps the mappings that it touches from being freed under it. */
    struct device *device = call->device;
    bool queued = call->queue != SYNCHRONOUS;
    if (queued) {
        pthread_mutex_lock(&device->lock);
        struct mapping *ends[] = {find_by_device(device, (uintptr_t)to),
                                  find_by_device(device, (uintptr_t)from)};
        for (int i = 0; i < COUNT_OF(ends); i++)
            if (ends[i])
                ends[i]->queues |= only_queue(call->queue);
    }
    CHECKED(checking.copy = call, checking.item = NULL);
    device->driver->copy(device, call->queue, direction, (uintptr_t)to, (uintptr_t)from, bytes);
    CHECKED(checking.copy = NULL);
    if (queued)
        pthread_mutex_unlock(&device->lock);
    end_event(&event);
}

#define COPY_ROUTINES(name, direction)                                                             \
    static void serve_##name(void *to, void *from, size_t bytes)                                   \
    {                                                                                              \
        struct call call = open_routine(#name, acc_async_sync);                                    \
        copy_memory(&call, direction, to, from, bytes);                                            \
    }                                                                                              \
    static void serve_##name##_async(void *to, void *from, size_t bytes, int async)                \
    {                                                                                              \
        struct call call = open_routine(#name "_async", async);                                    \
        copy_memory(&call, direction, to, from, bytes);                                            \
    }

COPY_ROUTINES(acc_memcpy_to_device, UPLOAD)
COPY_ROUTINES(acc_memcpy_from_device, DOWNLOAD)
COPY_ROUTINES(acc_memcpy_device, DEVICE_TO_DEVICE)

static void *need_present(const struct call *call, void *host, size_t bytes)
{
    if (shares_memory(call))
        return host;
    struct section data = make_section(call, NULL, (uintptr_t)host, bytes, 0, NULL);
    pthread_mutex_lock(&call->device->lock);
    const struct mapping *mapping = find_whole(call, NULL, data.start, data.end);
    if (!mapping)
        fail_absent(call, NULL, data.start, data.end);
    void *address = (void *)device_address(mapping, data.start);
    pthread_mutex_unlock(&call->device->lock);
    return address;
}

/* For devices that cannot reach each other. The host waits for the source's queue. */
static void copy_through_host(const struct call *source, struct device *destination, void *to, void *from,
                              size_t bytes)
{
    struct device *device = source->device;
    if (process.tracing)
        trace(source, "copy %zu bytes from %s to %s, %s", bytes, say_device(device).text,
              say_device(destination).text, say_queue(source).text);
    await_busy_queues(source, only_queue(source->queue));
    void *relay = resize(NULL, bytes, 1);
    device->driver->copy(device, SYNCHRONOUS, DOWNLOAD, (uintptr_t)relay, (uintptr_t)from, bytes);
    device->driver->copy(destination, SYNCHRONOUS, UPLOAD, (uintptr_t)to, (uintptr_t)relay, bytes);
    free(relay);
}

static void copy_between_devices(const char *routine, void *to, void *from, size_t bytes,
                                 int to_number, int from_number, int async)
{
    struct call source = routine_call(routine), destination = source;
    use_device(&destination, numbered_device(&destination, acc_device_current, to_number));
    use_device(&source, numbered_device(&source, acc_device_current, from_number));
    use_queue(&source, async);
    if (!has_bytes_to_copy(&source, to, from, bytes))
        return;
    from = need_present(&source, from, bytes);
    to = need_present(&destination, to, bytes);
    if (source.device != destination.device && source.device->driver->isolated)
        copy_through_host(&source, destination.device, to, from, bytes);
    else
        copy_memory(&source, DEVICE_TO_DEVICE, to, from, bytes);
}

static void serve_acc_memcpy_d2d(void *to, void *from, size_t bytes, int to_number, int from_number)
{
    copy_between_devices("acc_memcpy_d2d", to, from, bytes, to_number, from_number, acc_async_sync);
}

static void serve_acc_memcpy_d2d_async(void *to, void *from, size_t bytes, int to_number,
                                       int from_number, int async)
{
    copy_between_devices("acc_memcpy_d2d_async", to, from, bytes, to_number, from_number, async);
}
