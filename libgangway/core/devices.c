/* Starting and stopping devices. */

/* Set as a file that was built with -gpu=managed is loaded, until the user has been told. */
static atomic_bool expects_managed;

static void serve___gangway_expect_managed(void)
{
    expects_managed = true;
}

static void warn_of_managed(const struct device *device)
{
    if (atomic_exchange(&expects_managed, false))
        fprintf(stderr,
                "gangway: warning: this program was built for managed memory, which is not supported on %s: data "
                "moves only as clauses and their defaults say; set ACC_DEVICE_TYPE to host if that is not enough\n",
                say_device(device).text);
}

static void start_device(const struct call *caller, struct device *device, bool implicit)
{
    struct call call = *caller;
    call.device = device;
    pthread_mutex_lock(&device->lock);
    if (!device->running && !device->starting) {
        device->starting = true;
        struct event event;
        begin_event(&event, &call, acc_ev_device_init_start, implicit);
        if (!device->driver->shares_memory) {
            warn_of_managed(device);
            if (device->driver->gpu)
                start_gpu(device);
            else
                device->driver->start(device);
            map_declarations(device);
            map_allocatables(device);
        }
        device->running = true;
        device->starting = false;
        end_event(&event);
    }
    pthread_mutex_unlock(&device->lock);
}

/* Directs a call to a device, and starts that if it is not running. */
static inline void use_device(struct call *call, struct device *device)
{
    call->device = device;
    if (!atomic_load_explicit(&device->running, memory_order_acquire))
        start_device(call, device, true);
    if (!device->driver->shares_memory && watches)
        follow_watches();
}

/* The call of an API routine, on the current device and the queue that `async` selects. */
static struct call open_routine(const char *routine, int async)
{
    struct call call = routine_call(routine);
    use_device(&call, current_device(&call));
    use_queue(&call, async);
    return call;
}

static bool shares_memory(const struct call *call)
{
    return call->device->driver->shares_memory;
}

static void free_allocation(const struct call *call, struct block *block)
{
    pthread_mutex_lock(&call->device->table_lock);
    table_remove(&call->device->allocations, block->address);
    pthread_mutex_unlock(&call->device->table_lock);
    release_block(call, block);
}

static void clear_device(const struct call *call)
{
    struct device *device = call->device;
    finish_queues(device, ALL_QUEUES);
    reclaim_retired(call, true);
    for (struct mapping *mapping; (mapping = table_ceiling(&device->by_host, 0));)
        remove_mapping(call, mapping, true);
    for (struct block *block; (block = table_ceiling(&device->allocations, 0));)
        free_allocation(call, block);
    if (device->gpu)
        stop_gpu(device);
    empty_pool(device);
    device->last_declared = NULL;
    device->queues = 0;
    device->generation++;
    device->driver->stop(device);
}

/* An error callback may ask for this from anywhere, even from a queue's own thread. The program is
 * about to end then, so nothing is done. */
static void stop_device(const struct call *caller, struct device *device)
{
    if (thread.failing)
        return;
    struct call call = *caller;
    call.device = device;
    pthread_mutex_lock(&device->lock);
    if (device->running) {
        struct event event;
        begin_event(&event, &call, acc_ev_device_shutdown_start, false);
        if (!device->driver->shares_memory)
            clear_device(&call);
        device->running = false;
        end_event(&event);
    }
    pthread_mutex_unlock(&device->lock);
}

/* With a null `number`, only the thread's chosen device of the type starts. The others start when they
 * are first used, since each MPI rank would otherwise take memory on all the GPUs of its node. */
static void init_devices(const struct call *call, acc_device_t type, const gw_word *number)
{
    choose_type(call, type);
    struct device *device = number ? numbered_device(call, thread.type, *number) : chosen_device(call);
    if (number)
        choose_number(call, thread.type, *number);
    start_device(call, device, false);
}

/* `number` is null for every device of the type. */
static void shut_down_devices(const struct call *call, acc_device_t type, const gw_word *number)
{
    type = resolve_type(type);
    need_type(call, type);
    if (number)
        stop_device(call, numbered_device(call, type, *number));
    for (int each = 0; !number && each < device_count(type); each++)
        stop_device(call, numbered_device(call, type, each));
}
