/* The runtime's own life: its start, fork and exit. */

/* Devices stay usable, for the exit handlers that run after this one. */
static void stop_runtime(void)
{
    note_exit();
    struct call call = routine_call(NULL);
    struct event event;
    FOR_EACH_DEVICE(device) {
        if (!device->running)
            continue;
        call.device = device;
        begin_event(&event, &call, acc_ev_device_shutdown_start, true);
        if (!thread.launch) /* a kernel that calls exit would wait for itself */
            finish_queues(device, ALL_QUEUES);
        end_event(&event);
    }
    call.device = NULL;
    begin_event(&event, &call, acc_ev_runtime_shutdown, true);
    serve_acc_callback_unregister(acc_ev_none, NULL, acc_toggle);
}

static void drivers_at_fork(enum fork_stage stage)
{
    for (int type = 0; type < TYPE_LIMIT; type++)
        if (device_types[type].driver && device_types[type].driver->at_fork)
            device_types[type].driver->at_fork(stage);
}

/* The child gets whole tables, idle queues, and no lock that a vanished thread holds. */
static void before_fork(void)
{
    pthread_mutex_lock(&startup_lock);
    FOR_EACH_DEVICE(device) {
        pthread_mutex_lock(&device->lock);
        if (!thread.launch)
            finish_queues(device, ALL_QUEUES);
    }
    pthread_mutex_lock(&atomics_lock);
    FOR_EACH_DEVICE(device)
        pthread_mutex_lock(&device->table_lock);
    pthread_mutex_lock(&declarations_lock);
    pthread_mutex_lock(&callbacks_lock);
    pthread_mutex_lock(&record_lock);
    drivers_at_fork(BEFORE_FORK);
}

/* A recursive lock knows its owner by a thread id, which is different in the child. */
static void release_recursive(pthread_mutex_t *lock, enum fork_stage stage)
{
    if (stage == IN_CHILD)
        *lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    else
        pthread_mutex_unlock(lock);
}

static void after_fork(enum fork_stage stage)
{
    drivers_at_fork(stage);
    release_recursive(&record_lock, stage);
    pthread_mutex_unlock(&callbacks_lock);
    pthread_mutex_unlock(&declarations_lock);
    release_recursive(&atomics_lock, stage);
    FOR_EACH_DEVICE(device) {
        if (stage == IN_CHILD)
            device->unlocked_kernels = 0;
        pthread_mutex_unlock(&device->table_lock);
        release_recursive(&device->lock, stage);
    }
    release_recursive(&startup_lock, stage);
}

static void in_parent(void)
{
    after_fork(IN_PARENT);
}

/* The serving copy adds this handler alone as it loads, since the user's own OpenMP may run, and
 * fork, before any directive has. */
static void note_child(void)
{
    process.forked = true;
}

static void in_child(void)
{
    note_child();
    after_fork(IN_CHILD);
    restart_profile();
}

/* Handlers run newest first, and libomp's stops all teams. So libomp must start before ours is
 * added, or the queues could not finish. */
static void start_openmp(void)
{
    add_bound_processors(&unbound_processors);
    pthread_atfork(before_fork, in_parent, in_child);
}

static void start_runtime(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static bool begun;
    int user_errno = errno;
    pthread_once(&once, start_openmp);
    pthread_mutex_lock(&startup_lock);
    if (!begun) {
        begun = true;
        process.tracing = number_setting("GANGWAY_TRACE", 0, 1, 0);
        process.threads = count_threads();
        process.fork_threshold = number_setting("GANGWAY_FORK_THRESHOLD", 0, 1 << 30, 12000);
        process.huge_pages = number_setting("GANGWAY_HUGE_PAGES", 0, 1, 1);
        process.vector_bits = choose_vector_bits();
        look_for(acc_device_host);
        look_for(acc_device_discrete);
        read_default_device();
        CHECKED(start_checking());
        start_profile();
        start_tools();
        atexit(stop_runtime);
        process.ready = true;
    }
    pthread_mutex_unlock(&startup_lock);
    errno = user_errno;
}
