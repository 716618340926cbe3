/* The discrete device: the host's kernels on separate memory, with a thread behind each queue. */

enum {
    DISCRETE_LIMIT = 64,
    /* The host waits when it is this far ahead of a queue, so that memory stays bounded. */
    BACKLOG_TASKS = 1024,
    BACKLOG_BYTES = 256 << 20
};

struct task {
    enum { TASK_COPY, TASK_DOWNLOAD, TASK_FILL, TASK_LAUNCH, TASK_AWAIT, TASK_MARK } kind;
    struct task *next;
    struct task *next_download, **download_link; /* its place in pending_downloads */
    uintptr_t to, from;
    size_t bytes;     /* from the first to the last, gaps and all */
    struct rows rows; /* with a count, the only ones of those bytes that are copied */
    int byte;
    struct launch *launch;
    int rounding; /* the mode of the thread that queued the launch */
    const struct task_queue *awaited;
    uint64_t ticket; /* how many of the awaited queue's tasks must be done */
    size_t staged_bytes;
    char staged[]; /* an upload's source, as it was when the upload was queued */
};

struct task_queue {
    struct task *first, *last;
    uint64_t submitted, done;
    size_t staged_bytes;
    bool has_worker, closing;
    pthread_t worker;
    pthread_cond_t has_work;
};

/* One lock serves all queues of all discrete devices, since any may wait for any other. */
static pthread_mutex_t discrete_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t discrete_progress = PTHREAD_COND_INITIALIZER;
static struct task_queue *discrete_queues[DISCRETE_LIMIT];
static struct task *pending_downloads;

static struct task_queue *queue_of(const struct device *device, int queue)
{
    return &discrete_queues[device->number][queue];
}

static void await_ticket(const struct task_queue *queue, uint64_t ticket)
{
    while (queue->done < ticket)
        pthread_cond_wait(&discrete_progress, &discrete_lock);
}

static void run_task(const struct task *task)
{
    switch (task->kind) {
    case TASK_COPY:
    case TASK_DOWNLOAD:
        if (task->rows.count) {
            struct rows source = task->rows;
            source.stride = task->staged_bytes ? source.bytes : source.stride;
            move_rows(task->to, task->rows.stride, task->from, source);
        } else {
            memmove((void *)task->to, (const void *)task->from, task->bytes);
        }
        break;
    case TASK_FILL:
        memset((void *)task->to, task->byte, task->bytes);
        break;
    case TASK_LAUNCH:
        adopt_rounding(task->rounding);
        run_launch(task->launch);
        free(task->launch);
        break;
    case TASK_AWAIT:
        pthread_mutex_lock(&discrete_lock);
        await_ticket(task->awaited, task->ticket);
        pthread_mutex_unlock(&discrete_lock);
        break;
    case TASK_MARK:
        *(_Atomic(int64_t) *)task->to = nanoseconds(CLOCK_MONOTONIC);
        break;
    }
}

static void complete_first_task(struct task_queue *queue)
{
    struct task *task = queue->first;
    if (task->kind == TASK_DOWNLOAD && (*task->download_link = task->next_download))
        task->next_download->download_link = task->download_link;
    queue->first = task->next;
    queue->staged_bytes -= task->staged_bytes;
    queue->done++;
    free(task);
    pthread_cond_broadcast(&discrete_progress);
}

static void *work_through_queue(void *argument)
{
    struct task_queue *queue = argument;
    pthread_mutex_lock(&discrete_lock);
    while (queue->first || !queue->closing) {
        const struct task *task = queue->first;
        if (!task) {
            pthread_cond_wait(&queue->has_work, &discrete_lock);
            continue;
        }
        pthread_mutex_unlock(&discrete_lock);
        run_task(task);
        pthread_mutex_lock(&discrete_lock);
        complete_first_task(queue);
    }
    pthread_mutex_unlock(&discrete_lock);
    return NULL;
}

static void need_worker(struct task_queue *queue)
{
    if (queue->has_worker)
        return;
    pthread_cond_init(&queue->has_work, NULL);
    queue->closing = false;
    int error = start_thread(&queue->worker, work_through_queue, queue);
    if (error)
        fail(NULL, acc_error_system, "cannot start a thread for a queue: %s", strerror(error));
    queue->has_worker = true;
}

/* With staged_bytes set, the task's source is read now. */
static void submit(struct device *device, int number, struct task model)
{
    if (number == SYNCHRONOUS) {
        run_task(&model);
        return;
    }
    struct task *task = resize(NULL, 1, sizeof *task + model.staged_bytes);
    *task = model;
    if (model.staged_bytes) {
        task->from = (uintptr_t)task->staged;
        struct rows rows = model.rows.count ? model.rows : (struct rows){1, model.bytes, 0};
        move_rows(task->from, rows.bytes, model.from, rows);
    }

    struct task_queue *queue = queue_of(device, number);
    need_worker(queue);
    pthread_mutex_lock(&discrete_lock);
    if (queue->submitted - queue->done >= BACKLOG_TASKS)
        await_ticket(queue, queue->submitted - BACKLOG_TASKS / 2);
    while (queue->staged_bytes >= BACKLOG_BYTES && task->staged_bytes)
        await_ticket(queue, queue->done + 1);
    if (task->kind == TASK_DOWNLOAD) {
        if ((task->next_download = pending_downloads))
            pending_downloads->download_link = &task->next_download;
        task->download_link = &pending_downloads;
        pending_downloads = task;
    }
    *(queue->first ? &queue->last->next : &queue->first) = task;
    queue->last = task;
    queue->staged_bytes += task->staged_bytes;
    queue->submitted++;
    pthread_cond_signal(&queue->has_work);
    pthread_mutex_unlock(&discrete_lock);
}

static bool awaits_download(uintptr_t host, size_t bytes)
{
    pthread_mutex_lock(&discrete_lock);
    const struct task *task = pending_downloads;
    while (task && (task->to >= host + bytes || host >= task->to + task->bytes))
        task = task->next_download;
    pthread_mutex_unlock(&discrete_lock);
    return task != NULL;
}

static void discrete_copy(struct device *device, int queue, enum direction direction, uintptr_t to,
                          uintptr_t from, size_t bytes)
{
    bool early = queue != SYNCHRONOUS &&
                 (direction == UPLOAD_VALUE || (direction == UPLOAD && !awaits_download(from, bytes)));
    submit(device, queue,
           (struct task){.kind = direction == DOWNLOAD ? TASK_DOWNLOAD : TASK_COPY, .to = to,
                         .from = from, .bytes = bytes, .staged_bytes = early ? bytes : 0});
}

static void discrete_copy_rows(struct device *device, int queue, enum direction direction, uintptr_t to,
                               uintptr_t from, struct rows rows)
{
    size_t span = (rows.count - 1) * rows.stride + rows.bytes;
    bool early = queue != SYNCHRONOUS && direction == UPLOAD && !awaits_download(from, span);
    submit(device, queue,
           (struct task){.kind = direction == DOWNLOAD ? TASK_DOWNLOAD : TASK_COPY, .to = to, .from = from,
                         .bytes = span, .rows = rows, .staged_bytes = early ? rows.count * rows.bytes : 0});
}

static void discrete_fill(struct device *device, int queue, uintptr_t address, int byte, size_t bytes)
{
    submit(device, queue, (struct task){.kind = TASK_FILL, .to = address, .byte = byte, .bytes = bytes});
}

static void discrete_launch(struct device *device, int queue, struct launch *launch)
{
    submit(device, queue, (struct task){.kind = TASK_LAUNCH, .launch = launch, .rounding = fegetround()});
}

static void discrete_order(struct device *device, int queue, struct device *other, int other_queue)
{
    struct task task = {.kind = TASK_AWAIT, .awaited = queue_of(other, other_queue)};
    pthread_mutex_lock(&discrete_lock);
    task.ticket = task.awaited->submitted;
    bool pending = task.awaited->done < task.ticket;
    pthread_mutex_unlock(&discrete_lock);
    if (pending)
        submit(device, queue, task);
}

static bool discrete_is_idle(struct device *device, int queue)
{
    pthread_mutex_lock(&discrete_lock);
    bool idle = !queue_of(device, queue)->first;
    pthread_mutex_unlock(&discrete_lock);
    return idle;
}

static void discrete_finish(struct device *device, int queue)
{
    pthread_mutex_lock(&discrete_lock);
    await_ticket(queue_of(device, queue), queue_of(device, queue)->submitted);
    pthread_mutex_unlock(&discrete_lock);
}

/* A mark is its own time, which is 0 until the queue reaches it. */
static void *discrete_mark(struct device *device, int queue)
{
    void *mark = new_zeroed(1, sizeof(_Atomic(int64_t)));
    submit(device, queue, (struct task){.kind = TASK_MARK, .to = (uintptr_t)mark});
    return mark;
}

static bool discrete_read_mark(struct device *device, int queue, void *mark, int64_t *time)
{
    (void)device, (void)queue;
    if (!(*time = *(_Atomic(int64_t) *)mark))
        return false;
    free(mark);
    return true;
}

/* The queues outlive a stop, because another device's task may still hold a ticket for one. */
static void discrete_start(struct device *device)
{
    if (!discrete_queues[device->number])
        discrete_queues[device->number] = new_zeroed(QUEUE_COUNT, sizeof(struct task_queue));
}

static void discrete_stop(struct device *device)
{
    for (int number = 0; number < QUEUE_COUNT; number++) {
        struct task_queue *queue = queue_of(device, number);
        if (!queue->has_worker)
            continue;
        pthread_mutex_lock(&discrete_lock);
        queue->closing = true;
        pthread_cond_signal(&queue->has_work);
        pthread_mutex_unlock(&discrete_lock);
        pthread_join(queue->worker, NULL);
        pthread_cond_destroy(&queue->has_work);
        queue->has_worker = false;
    }
}

/* A child has no workers, and starts new ones as it needs them. */
static void discrete_at_fork(enum fork_stage stage)
{
    if (stage == BEFORE_FORK) {
        pthread_mutex_lock(&discrete_lock);
        return;
    }
    if (stage == IN_CHILD) {
        pthread_cond_init(&discrete_progress, NULL);
        for (int device = 0; device < DISCRETE_LIMIT; device++)
            for (int queue = 0; discrete_queues[device] && queue < QUEUE_COUNT; queue++)
                discrete_queues[device][queue].has_worker = false;
    }
    pthread_mutex_unlock(&discrete_lock);
}

static int discrete_count(const char **absence)
{
    int count = number_setting("GANGWAY_DISCRETE_DEVICES", 0, DISCRETE_LIMIT, 1);
    if (count == 0)
        *absence = "GANGWAY_DISCRETE_DEVICES is 0";
    return count;
}

static void discrete_describe(int number, struct device_facts *facts)
{
    describe_processor(facts);
    snprintf(facts->name, sizeof facts->name, "host processor with separate memory %d", number);
}

static const struct driver discrete_driver = {
    .poisons = true,
    .api = acc_device_api_none,
    .count = discrete_count,
    .describe = discrete_describe,
    .allocate = host_allocate,
    .release = host_release,
    .copy = discrete_copy,
    .copy_rows = discrete_copy_rows,
    .awaits_download = awaits_download,
    .start = discrete_start,
    .stop = discrete_stop,
    .fill = discrete_fill,
    .launch = discrete_launch,
    .order = discrete_order,
    .is_idle = discrete_is_idle,
    .finish = discrete_finish,
    .mark = discrete_mark,
    .read_mark = discrete_read_mark,
    .at_fork = discrete_at_fork,
};
