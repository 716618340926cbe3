/* Queues as streams.
 *
 * SYNCHRONOUS is the legacy default stream, so it is in order with what CUDA libraries do there. The
 * others do not block it, since synchronous work does not wait for queues. */

/* The caller holds the device's lock, and has entered its context. */
static CUstream open_stream(struct device *device, int number)
{
    struct cuda_queue *queue = cuda_queue(device, number);
    if (number != SYNCHRONOUS && !queue->stream) {
        CUstream stream;
        check_cuda(device, cuda.cuEventCreate(&queue->mark, CU_EVENT_DISABLE_TIMING), "open a queue");
        check_cuda(device, cuda.cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING), "open a queue");
        queue->stream = stream;
    }
    return queue->stream;
}

static bool is_open_stream(const struct device *device, int number)
{
    return number == SYNCHRONOUS || cuda_queue(device, number)->stream;
}

/* The caller has entered the context. */
static void await_stream(struct device *device, int number)
{
    struct cuda_queue *queue = cuda_queue(device, number);
    uint64_t added = queue->added;
    check_cuda(device, cuda.cuStreamSynchronize(queue->stream), "wait for a queue");
    queue->done = added;
}

/* Follows each operation of driver.h that adds work. */
static void end_operation(struct device *device, int number)
{
    cuda_queue(device, number)->added++;
    if (number == SYNCHRONOUS)
        await_stream(device, number);
}

static bool may_have_work(const struct device *device, int number)
{
    const struct cuda_queue *queue = cuda_queue(device, number);
    /* Programs often end with cudaDeviceReset, which leaves our streams dangling. */
    if (process.exiting && queue->done == queue->added)
        return false;
    return is_open_stream(device, number) && !cuda_is_gone();
}

static void nvidia_finish(struct device *device, int number)
{
    if (!may_have_work(device, number))
        return;
    bool pushed = enter_context(device);
    await_stream(device, number);
    leave_context(device, pushed);
}

static bool nvidia_is_idle(struct device *device, int number)
{
    if (!may_have_work(device, number))
        return true;
    struct cuda_queue *queue = cuda_queue(device, number);
    uint64_t added = queue->added;
    bool pushed = enter_context(device);
    CUresult result = cuda.cuStreamQuery(queue->stream);
    if (result != CUDA_ERROR_NOT_READY) {
        check_cuda(device, result, "test a queue");
        queue->done = added;
    }
    leave_context(device, pushed);
    return result == CUDA_SUCCESS;
}

/* Another thread may record the same mark in between. That only makes the wait a little longer. */
static void nvidia_order(struct device *device, int number, struct device *other, int other_number)
{
    if (!is_open_stream(other, other_number))
        return;
    const struct cuda_queue *awaited = cuda_queue(other, other_number);
    bool pushed = enter_context(other);
    check_cuda(other, cuda.cuEventRecord(awaited->mark, awaited->stream), "mark a queue");
    leave_context(other, pushed);

    pushed = enter_context(device);
    check_cuda(device, cuda.cuStreamWaitEvent(open_stream(device, number), awaited->mark, 0),
               "hold back a queue");
    end_operation(device, number);
    leave_context(device, pushed);
}

static void *nvidia_mark(struct device *device, int number)
{
    CUevent event;
    bool pushed = enter_context(device);
    check_cuda(device, cuda.cuEventCreate(&event, 0), "time a queue");
    check_cuda(device, cuda.cuEventRecord(event, open_stream(device, number)), "time a queue");
    leave_context(device, pushed);
    return event;
}

/* CUDA gives only the time between two events, in a float, so each is measured from the one before. */
static bool nvidia_read_mark(struct device *device, int number, void *mark, int64_t *time)
{
    if (cuda_is_gone())
        return false;
    struct cuda_queue *queue = cuda_queue(device, number);
    bool pushed = enter_context(device), reached = cuda.cuEventQuery(mark) == CUDA_SUCCESS;
    if (reached) {
        float milliseconds = 0;
        if (queue->clock) {
            check_cuda(device, cuda.cuEventElapsedTime(&milliseconds, queue->clock, mark), "time a queue");
            check_cuda(device, cuda.cuEventDestroy(queue->clock), "time a queue");
        }
        queue->clock = mark;
        *time = queue->clock_time += (int64_t)(milliseconds * 1e6);
    }
    leave_context(device, pushed);
    return reached;
}

static void *nvidia_stream(struct device *device, int number)
{
    pthread_mutex_lock(&device->lock);
    bool pushed = enter_context(device);
    CUstream stream = open_stream(device, number);
    leave_context(device, pushed);
    pthread_mutex_unlock(&device->lock);
    return stream;
}

static void close_stream(struct device *device, struct cuda_queue *queue)
{
    if (queue->stream)
        check_cuda(device, cuda.cuStreamDestroy(queue->stream), "close a queue");
    if (queue->mark)
        check_cuda(device, cuda.cuEventDestroy(queue->mark), "close a queue");
    if (queue->clock)
        check_cuda(device, cuda.cuEventDestroy(queue->clock), "close a queue");
    queue->stream = NULL;
    queue->mark = queue->clock = NULL;
}
