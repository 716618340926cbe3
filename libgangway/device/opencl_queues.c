/* A running OpenCL device, and its in-order queues. */

/* The host waits when it is this far ahead of a queue, so that memory stays bounded. */
enum { OPENCL_BACKLOG_COMMANDS = 1024, OPENCL_BACKLOG_BYTES = 256 << 20 };

/* A command that has not been seen to finish. */
struct opencl_command {
    struct opencl_command *next;
    cl_event event;
    uintptr_t download_start, download_end; /* the host memory that it writes */
    size_t staged_bytes;
    char staged[]; /* an upload's source, as it was when the upload was queued */
};

struct opencl_queue {
    cl_command_queue handle;
    struct opencl_command *first, *last;
    size_t count, staged_bytes;
};

/* It outlives a stop, since another device's thread may be looking at its queues. */
struct opencl_device {
    struct opencl_device *next;
    struct device *device;
    const struct opencl_unit *unit;
    const struct opencl_api *cl;
    cl_context context;
    cl_command_queue only_queue; /* where the library has one */
    struct opencl_queue queues[GPU_QUEUE_COUNT];
    struct table allocations; /* by device address */
    size_t allocation_count;
    uint64_t allocation_changes;
    cl_program address_program; /* for plain buffers: what tells a buffer's address, and where it writes */
    cl_kernel address_kernel;
    cl_mem address_result;
    cl_mem launch, slots; /* the arguments of every PZCL kernel */
};

/* Guards the commands and allocations of all OpenCL devices, and is free while the host waits. */
static pthread_mutex_t opencl_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static struct opencl_device *opencl_devices;

static bool opencl_lacks_room(int32_t status)
{
    return status == OCL_MEM_OBJECT_ALLOCATION_FAILURE || status == OCL_OUT_OF_HOST_MEMORY;
}

/* `call` may be null. */
static void opencl_check(const struct call *call, const struct opencl_device *own, int32_t status,
                         const char *action)
{
    if (status == OCL_SUCCESS)
        return;
    struct call blamed = call ? *call : routine_call(NULL);
    blamed.device = own->device;
    fail(&blamed, opencl_lacks_room(status) ? acc_error_out_of_memory : acc_error_execution,
         "%s failed to %s, with %s error %d%s", say_device(own->device).text, action,
         own->unit->library->name, (int)status,
         opencl_lacks_room(status)        ? ": out of memory"
         : status == OCL_OUT_OF_RESOURCES ? ": out of resources, or a kernel used a bad address"
                                          : "");
}

static void refuse_inherited(const struct opencl_library *library, const struct device *device)
{
    if (library->inherited)
        fail(NULL, acc_error_device_unavailable,
             "%s cannot be used in a child of fork, once the parent has loaded %s\n"
             "  fork before the first directive or OpenACC call, or select acc_device_host in the child",
             say_device(device).text, library->name);
}

/* For anything that would call the library. */
static struct opencl_device *usable_opencl(struct device *device)
{
    struct opencl_device *own = device->own;
    refuse_inherited(own->unit->library, device);
    return own;
}

/* Forgets the commands that have finished. The caller holds opencl_lock. */
static void reap_commands(const struct opencl_device *own, struct opencl_queue *queue)
{
    for (struct opencl_command *command; (command = queue->first); free(command)) {
        int32_t state;
        opencl_check(NULL, own,
                     own->cl->GetEventInfo(command->event, OCL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL),
                     "test a queue");
        if (state > OCL_COMPLETE)
            return;
        opencl_check(NULL, own, state, "run queued work");
        own->cl->ReleaseEvent(command->event);
        queue->first = command->next;
        queue->count--;
        queue->staged_bytes -= command->staged_bytes;
    }
}

/* The caller holds opencl_lock, once. The command may be gone afterwards. */
static void await_command(const struct opencl_device *own, struct opencl_queue *queue,
                          const struct opencl_command *command)
{
    cl_event event = command->event;
    own->cl->RetainEvent(event);
    pthread_mutex_unlock(&opencl_lock);
    int32_t status = own->cl->WaitForEvents(1, &event);
    pthread_mutex_lock(&opencl_lock);
    own->cl->ReleaseEvent(event);
    reap_commands(own, queue);
    opencl_check(NULL, own, status, "run queued work");
}

/* Takes opencl_lock, and gives the queue on which to put a command for end_command. */
static cl_command_queue begin_command(struct opencl_device *own, int number)
{
    struct opencl_queue *queue = &own->queues[queue_index(number)];
    pthread_mutex_lock(&opencl_lock);
    reap_commands(own, queue);
    while (queue->count >= OPENCL_BACKLOG_COMMANDS || queue->staged_bytes >= OPENCL_BACKLOG_BYTES)
        await_command(own, queue, queue->first);
    if (!queue->handle && !(queue->handle = own->only_queue)) {
        HOLD_TRAPS();
        int32_t status;
        queue->handle = own->cl->CreateCommandQueue(own->context, own->unit->id,
                                                    process.profiling ? OCL_QUEUE_PROFILING_ENABLE : 0, &status);
        opencl_check(NULL, own, status, "open a queue");
        if (own->unit->library->has_one_queue)
            own->only_queue = queue->handle;
    }
    return queue->handle;
}

static struct opencl_command *new_command(size_t staged_bytes)
{
    struct opencl_command *command = resize(NULL, 1, sizeof *command + staged_bytes);
    *command = (struct opencl_command){.staged_bytes = staged_bytes};
    return command;
}

/* Starts a command that has been given its event, perhaps waits for it, and releases opencl_lock. */
static void end_command(struct opencl_device *own, int number, struct opencl_command *command, bool wait)
{
    struct opencl_queue *queue = &own->queues[queue_index(number)];
    *(queue->first ? &queue->last->next : &queue->first) = command;
    queue->last = command;
    queue->count++;
    queue->staged_bytes += command->staged_bytes;
    opencl_check(NULL, own, own->cl->Flush(queue->handle), "start queued work");
    if (wait)
        await_command(own, queue, command);
    pthread_mutex_unlock(&opencl_lock);
}

/* The last command of a queue that writes any of the host's bytes [start, end), or null. The caller holds
 * opencl_lock. */
static const struct opencl_command *last_download(const struct opencl_queue *queue, uintptr_t start, uintptr_t end)
{
    const struct opencl_command *latest = NULL;
    for (const struct opencl_command *command = queue->first; command; command = command->next)
        if (command->download_start < end && start < command->download_end)
            latest = command;
    return latest;
}

static bool awaits_opencl_download(uintptr_t host, size_t bytes)
{
    bool awaits = false;
    pthread_mutex_lock(&opencl_lock);
    for (const struct opencl_device *own = opencl_devices; own; own = own->next)
        for (int number = 0; number < QUEUE_COUNT && !awaits; number++)
            awaits = last_download(&own->queues[number], host, host + bytes) != NULL;
    pthread_mutex_unlock(&opencl_lock);
    return awaits;
}

/* Waits for the queued downloads that write any of [start, end). OpenCL may read an upload's source as
 * soon as it is queued, so ordering the queues is not enough. */
static void await_downloads(uintptr_t start, uintptr_t end)
{
    pthread_mutex_lock(&opencl_lock);
    for (struct opencl_device *own = opencl_devices; own; own = own->next) {
        for (struct opencl_queue *queue = own->queues; queue < own->queues + QUEUE_COUNT; queue++) {
            const struct opencl_command *latest = last_download(queue, start, end);
            if (latest)
                await_command(own, queue, latest);
        }
    }
    pthread_mutex_unlock(&opencl_lock);
}

static void opencl_finish(struct device *device, int number)
{
    struct opencl_device *own = device->own;
    struct opencl_queue *queue = &own->queues[queue_index(number)];
    pthread_mutex_lock(&opencl_lock);
    if (queue->first && !own->unit->library->inherited)
        await_command(own, queue, queue->last);
    pthread_mutex_unlock(&opencl_lock);
}

static bool opencl_is_idle(struct device *device, int number)
{
    struct opencl_device *own = device->own;
    struct opencl_queue *queue = &own->queues[queue_index(number)];
    pthread_mutex_lock(&opencl_lock);
    reap_commands(own, queue);
    bool idle = !queue->first;
    pthread_mutex_unlock(&opencl_lock);
    return idle;
}

/* An event means nothing to another device's context, so between devices the host waits. */
static void opencl_order(struct device *device, int number, struct device *other, int other_number)
{
    if (other != device) {
        opencl_finish(other, other_number);
        return;
    }
    struct opencl_device *own = usable_opencl(device);
    const struct opencl_queue *awaited = &own->queues[other_number];
    cl_command_queue queue = begin_command(own, number);
    if (!awaited->first || own->only_queue) {
        pthread_mutex_unlock(&opencl_lock);
        return;
    }
    struct opencl_command *command = new_command(0);
    opencl_check(NULL, own, own->cl->EnqueueBarrierWithWaitList(queue, 1, &awaited->last->event, &command->event),
                 "make a queue wait");
    end_command(own, number, command, false);
}

/* PZCL is not known to have barriers, so there the command that does nothing is a small read. */
static void *opencl_mark(struct device *device, int number)
{
    struct opencl_device *own = usable_opencl(device);
    cl_command_queue queue = begin_command(own, number);
    struct opencl_command *command = new_command(own->slots ? sizeof(uint64_t) : 0);
    int32_t status;
    if (own->slots)
        status = own->cl->EnqueueReadBuffer(queue, own->slots, false, 0, command->staged_bytes, command->staged, 0, NULL,
                                            &command->event);
    else
        status = own->cl->EnqueueBarrierWithWaitList(queue, 0, NULL, &command->event);
    opencl_check(NULL, own, status, "time a queue");
    cl_event event = command->event;
    own->cl->RetainEvent(event);
    end_command(own, number, command, false);
    return event;
}

/* OpenCL has no time for a command until it is complete. */
static bool opencl_read_mark(struct device *device, int number, void *mark, int64_t *time)
{
    (void)number;
    const struct opencl_device *own = device->own;
    if (own->cl->GetEventProfilingInfo(mark, OCL_PROFILING_COMMAND_END, sizeof *time, time, NULL) != OCL_SUCCESS)
        return false;
    own->cl->ReleaseEvent(mark);
    return true;
}

static void opencl_at_fork(enum fork_stage stage)
{
    if (stage == BEFORE_FORK) {
        pthread_mutex_lock(&opencl_lock);
    } else if (stage == IN_PARENT) {
        pthread_mutex_unlock(&opencl_lock);
    } else {
        opencl_lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
        opencl.inherited = opencl.count > 0;
    }
}
