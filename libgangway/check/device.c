/* The discrete device of a checked program. Its queues do their work at once, and only keep clocks. */

static void checked_launch(struct device *device, int queue, struct launch *launch)
{
    lock_checker();
    begin_work(device, queue);
    now.launch = launch;
    now.frame = (uintptr_t)__builtin_frame_address(0);
    void (*volatile run)(struct launch *) = run_launch; /* its frame must be below ours */
    run(launch);
    now.launch = NULL;
    forget_phases();
    end_work();
    unlock_checker();
    free(launch);
}

static void checked_order(struct device *device, int queue, struct device *other, int other_queue)
{
    lock_checker();
    join_lane(lane_of(device, queue), lane_of(other, other_queue));
    unlock_checker();
}

/* So the core never waits unasked, and only the program's own waits reach checked_finish. */
static bool checked_is_idle(struct device *device, int queue)
{
    (void)device, (void)queue;
    return true;
}

static void checked_finish(struct device *device, int queue)
{
    lock_checker();
    finish_lane(lane_of(device, queue));
    land_flights();
    unlock_checker();
}

static void do_nothing(struct device *device)
{
    (void)device;
}

static const struct driver checked_driver = {
    .poisons = true,
    .api = acc_device_api_none,
    .count = discrete_count,
    .describe = discrete_describe,
    .allocate = allocate_slot,
    .release = release_slot,
    .copy = checked_copy,
    .copy_rows = checked_copy_rows,
    .start = do_nothing,
    .stop = do_nothing,
    .fill = checked_fill,
    .launch = checked_launch,
    .order = checked_order,
    .is_idle = checked_is_idle,
    .finish = checked_finish,
};

/* A program that asks for a GPU by name is checked too. */
static acc_device_t stand_in_for(acc_device_t type)
{
    return is_gpu_type(type) ? acc_device_discrete : type;
}

static void start_checking(void)
{
    reserve_arena();
    struct device_type *discrete = &device_types[acc_device_discrete];
    discrete->driver = &checked_driver;
    for (int number = 0; number < discrete->count; number++)
        discrete->devices[number].driver = &checked_driver;
    named_type = accelerator_type = acc_device_discrete;
    process.threads = 1;
}

/* Like the checker's functions, this is the first checked copy's in the process. */
EXPORTED const struct entry_table *__gangway_check_entries = &own_entries;

__attribute__((constructor(101))) static void join_checking(void)
{
    if (__gangway_check_entries != __gangway_runtime_1)
        fprintf(stderr, "gangway: warning: nothing is checked, because the program itself was not linked with -fsanitize=acc\n");
    else if (__gangway_check_entries == &own_entries)
        on_exit(end_checking, NULL);
}
