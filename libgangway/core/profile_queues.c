/* Timing queued work. A callback only sees it being queued, so the profiler puts a mark on the queue
 * before and after, and reads their times when the device has passed them. */

struct marked_work {
    struct marked_work *next;
    struct tally *tally;
    size_t bytes;
    int64_t queued_at;
    void *marks[2];
    int64_t times[2];
    int marks_read;
};

/* The device's lock guards it. */
struct marked_queue {
    struct marked_work *first, *last;
    /* What turns the queue's clock into the run's. No work starts before it is queued, and work on an idle
     * queue starts about then, so this is the least that keeps all work after its queueing. */
    int64_t offset;
    bool has_offset;
};

/* It ends by mark_end, on the same queue. */
static struct marked_work *mark_start(const struct call *call, struct tally *tally, size_t bytes)
{
    struct device *device = call->device;
    struct marked_work *work = resize(NULL, 1, sizeof *work);
    pthread_mutex_lock(&device->lock);
    *work = (struct marked_work){.tally = tally, .bytes = bytes, .queued_at = run_time()};
    work->marks[0] = device->driver->mark(device, call->queue);
    pthread_mutex_unlock(&device->lock);
    return work;
}

static void mark_end(const struct call *call, struct marked_work *work)
{
    struct device *device = call->device;
    pthread_mutex_lock(&device->lock);
    work->marks[1] = device->driver->mark(device, call->queue);
    if (!device->marked)
        device->marked = new_zeroed(GPU_QUEUE_COUNT, sizeof *device->marked);
    struct marked_queue *queue = &device->marked[queue_index(call->queue)];
    *(queue->first ? &queue->last->next : &queue->first) = work;
    queue->last = work;
    pthread_mutex_unlock(&device->lock);
}

static void count_marked_work(struct marked_queue *queue, int number, const struct marked_work *work)
{
    int64_t offset = work->queued_at - work->times[0], time = work->times[1] - work->times[0];
    if (!queue->has_offset || offset > queue->offset)
        queue->offset = offset;
    queue->has_offset = true;
    pthread_mutex_lock(&record_lock);
    work->tally->counts.time += time;
    if (number != SYNCHRONOUS) /* or else the directive has waited for it */
        work->tally->key.parent->counts.time += time;
    add_span((struct span){work->tally, true, number, work->times[0] + queue->offset, time, work->bytes});
    pthread_mutex_unlock(&record_lock);
}

/* Counts the work that a queue has finished, and never waits for more. */
static void read_marks(struct device *device, int number)
{
    if (!device->driver->mark || thread.launch || thread.failing)
        return;
    pthread_mutex_lock(&device->lock);
    struct marked_queue *queue = device->marked ? &device->marked[queue_index(number)] : NULL;
    for (struct marked_work *work; queue && (work = queue->first);) {
        if (!device->driver->read_mark(device, number, work->marks[work->marks_read], &work->times[work->marks_read]))
            break;
        if (++work->marks_read == COUNT_OF(work->marks)) {
            queue->first = work->next;
            count_marked_work(queue, number, work);
            free(work);
        }
    }
    pthread_mutex_unlock(&device->lock);
}

/* Before a device stops, since its marks end with it. */
static void read_last_marks(struct device *device)
{
    if (!process.profiling || thread.launch)
        return;
    finish_queues(device, ALL_QUEUES);
    for (int number = SYNCHRONOUS; number < QUEUE_COUNT; number++)
        read_marks(device, number);
}
