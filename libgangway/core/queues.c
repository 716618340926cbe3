/* Async values, the queues that they select, and waits. */

static const queue_set ALL_QUEUES = ~(queue_set)0;

#define FOR_EACH_QUEUE(name, set)                                                                  \
    for (queue_set rest = (set), name; rest && (name = __builtin_ctzll(rest), true); rest &= rest - 1)

/* Turns an async-argument into a number from 0, or acc_async_sync. */
static inline gw_word async_value(const struct call *call, gw_word argument)
{
    if (argument >= acc_async_sync)
        return argument;
    if (argument == acc_async_noval)
        return thread.default_async;
    if (argument == acc_async_default)
        return INITIAL_DEFAULT_ASYNC;
    fail(call, acc_error_invalid_async,
         "%lld is not a queue: use a number from 0, acc_async_noval or acc_async_sync", argument);
}

/* QUEUE_COUNT is prime, so that values in steps of 10 or 64 still get queues of their own. */
static int queue_number(gw_word async)
{
    return async == acc_async_sync ? SYNCHRONOUS : (int)(async % QUEUE_COUNT);
}

static queue_set only_queue(int queue)
{
    return queue == SYNCHRONOUS ? 0 : (queue_set)1 << queue;
}

static queue_set queue_named(const struct call *call, gw_word argument)
{
    return only_queue(queue_number(async_value(call, argument)));
}

static void finish_queues(struct device *device, queue_set queues)
{
    if (thread.failing)
        return;
    queues &= device->queues;
    FOR_EACH_QUEUE(queue, queues)
        device->driver->finish(device, (int)queue);
    read_logs(device, queues);
}

static void serve___gangway_forgo_queues(void)
{
    process.synchronous = true;
}

/* Sends the call's work to the queue that an async-argument selects on its running device. */
static inline void use_queue(struct call *call, gw_word argument)
{
    call->async = async_value(call, argument);
    if (call->device->driver->shares_memory || call->async == acc_async_sync || process.exiting)
        return;
    if (process.synchronous) {
        finish_queues(call->device, ALL_QUEUES); /* work from before the file that asked was loaded */
        return;
    }
    call->queue = queue_number(call->async);
    call->device->queues |= only_queue(call->queue);
    CHECKED(name_queue(call));
}

static bool queues_are_idle(struct device *device, queue_set queues)
{
    FOR_EACH_QUEUE(queue, queues & device->queues)
        if (!device->driver->is_idle(device, (int)queue))
            return false;
    read_logs(device, 0);
    return true;
}

/* The host waits, in sight of tools. */
static void await_queue(const struct call *call, struct device *device, gw_word async, bool implicit)
{
    struct call wait = *call;
    wait.device = device;
    wait.async = async;
    wait.queue = device->driver->shares_memory ? SYNCHRONOUS : queue_number(async);
    struct event event;
    begin_event(&event, &wait, acc_ev_wait_start, implicit);
    finish_queues(device, only_queue(wait.queue));
    end_event(&event);
}

/* A wait that the user did not write. */
static void await_busy_queues(const struct call *call, queue_set queues)
{
    FOR_EACH_QUEUE(queue, queues)
        if (!queues_are_idle(call->device, only_queue((int)queue)))
            await_queue(call, call->device, (gw_word)queue, true);
}

/* Holds back the call's queue, or else the host, until a queue of `device` has finished. */
static void wait_for_queue(const struct call *call, struct device *device, gw_word argument)
{
    gw_word async = async_value(call, argument);
    int queue = queue_number(async);
    if (call->queue == SYNCHRONOUS) {
        await_queue(call, device, async, call->async != acc_async_sync);
    } else if ((only_queue(queue) & device->queues) && (device != call->device || queue != call->queue)) {
        if (device->gpu && (only_queue(queue) & device->gpu->in_doubt)) /* a failed assertion guards what waits for it */
            finish_queues(device, only_queue(queue));
        pthread_mutex_lock(&call->device->lock);
        device->driver->order(call->device, call->queue, device, queue);
        pthread_mutex_unlock(&call->device->lock);
    }
}

static void wait_for_all(const struct call *call, struct device *device)
{
    queue_set queues = device->queues;
    if (!queues)
        wait_for_queue(call, device, acc_async_sync);
    struct call each = *call;
    FOR_EACH_QUEUE(queue, queues) {
        wait_for_queue(&each, device, (gw_word)queue);
        each.has_waited = true;
    }
}

static void choose_default_async(const struct call *call, gw_word argument)
{
    gw_word async = async_value(call, argument);
    if (async > INT_MAX)
        fail(call, acc_error_invalid_async, "the default queue %lld does not fit an int", async);
    thread.default_async = (int)async;
}
