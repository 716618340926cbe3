/* Running a region's launcher on a GPU, and what the launcher calls. */

enum { SCRATCH_SHARE = 16 /* of the device's memory, for one launch */ };

struct gpu_run {
    const struct call *call;
    const gw_offload *offload;
    struct module *module;
    const struct region *region;
    /* These are for the launch being prepared. */
    struct table windows;
    gw_word expected_stack;
};

static void start_gpu(struct device *device)
{
    HOLD_TRAPS();
    device->driver->start(device);
    struct gpu_state *gpu = device->gpu = new_zeroed(1, sizeof *gpu);
    device->driver->gpu->limits(device, &gpu->limits);
    int most_gangs = number_setting("OMNI_ACC_NUM_GANGS_LIMIT", 0, INT_MAX, 0);
    if (most_gangs && (!gpu->limits.most_blocks || most_gangs < gpu->limits.most_blocks))
        gpu->limits.most_blocks = most_gangs;
    gpu->scratch_budget = device->facts.memory / SCRATCH_SHARE;
    if (gpu->limits.largest_allocation && gpu->scratch_budget > gpu->limits.largest_allocation)
        gpu->scratch_budget = gpu->limits.largest_allocation;
    gpu->open_stack_bytes = number_setting("GANGWAY_STACK_BYTES", 16, INT_MAX, 64 << 10);
    gpu->log_capacity = number_setting("GANGWAY_LOG_BYTES", 64, 1 << 30, 4 << 20) & -8;
    finish_gpus_first_at_exit();
}

/* Its queues are idle. */
static void stop_gpu(struct device *device)
{
    struct gpu_state *gpu = device->gpu;
    device->driver->finish(device, SYNCHRONOUS);
    read_logs(device, ALL_QUEUES);
    drop_modules(device);
    drop_scratch(device);
    for (int index = 0; index < GPU_QUEUE_COUNT; index++) {
        if (gpu->queues[index].log)
            return_block(device, gpu->queues[index].log);
        free(gpu->queues[index].team_ranges);
    }
    if (gpu->lock_word)
        return_block(device, gpu->lock_word);
    if (gpu->heap)
        return_block(device, gpu->heap);
    free(gpu);
    device->gpu = NULL;
}

static const gw_offload *offload_for(const struct call *call)
{
    const gw_site *site = call->site;
    const gw_offload *first = site->linked ? site->linked->offloads : site->offloads;
    for (const gw_offload *offload = first; offload && offload->device_type; offload++) {
        if (offload->device_type != (int)call->device->type)
            continue;
        if (offload->refusal)
            refuse_region(call, offload->refusal, "");
        return offload;
    }
    const char *platform = platform_names[call->device->driver->gpu->platform];
    refuse_region(call, phrase("its file was not compiled for %s", platform).text,
                  "compile the file again, with no -acc=, -ta=, --device= or --platform= that leaves it out");
}

/* Stops the program if the region cannot run. The caller holds the device's lock, from here until the
 * launcher has returned. */
static struct gpu_run prepare_offload(const struct call *call, const struct region *region)
{
    const gw_offload *offload = offload_for(call);
    if (fegetround() != FE_TONEAREST)
        refuse_region(call, "the program has changed the rounding mode, and GPUs always round to nearest",
                      "set the mode back before the region");
    return (struct gpu_run){call, offload, prepare_kernels(call, offload), region, {NULL}, 0};
}

/* Frees the launch. */
static void run_launcher(struct gpu_run *run, struct launch *launch)
{
    struct gpu_state *gpu = launch->device->gpu;
    gw_context context = {.device_type = launch->device->type, .threads = 1, .device = launch,
                          .site = launch->site, .gangs = {1, 1, 1}};
    struct gpu_run *outer = gpu->run; /* a tool's callback may run a region of its own */
    const struct gpu_queue *outer_queue = gpu->running_queue;
    gpu->run = run;
    gpu->running_queue = &gpu->queues[queue_index(run->call->queue)];
    run->offload->launcher(&context, launch->args);
    gpu->run = outer;
    gpu->running_queue = outer_queue;
    free(launch);
}

/* Waits for the call's queue, even if that is SYNCHRONOUS. */
static void finish_kernels(const struct call *call)
{
    call->device->driver->finish(call->device, call->queue);
    read_logs(call->device, (queue_set)1 << queue_index(call->queue));
}

static struct gpu_run *run_of(const gw_context *context)
{
    return ((const struct launch *)context->device)->device->gpu->run;
}

static gw_word serve___gangway_peek(const gw_context *context, gw_word from, gw_word bytes)
{
    struct gpu_run *run = run_of(context);
    const struct window *window = window_on(run->call, &run->windows, (uintptr_t)from, (size_t)bytes);
    gw_word value = 0;
    if (window)
        memcpy(&value, window->bytes + ((uintptr_t)from - window->start), (size_t)bytes);
    return value;
}

static void serve___gangway_expect_stack(const gw_context *context, gw_word bytes)
{
    struct gpu_run *run = run_of(context);
    close_windows(&run->windows);
    run->expected_stack = bytes;
}

static gw_word thread_stack(const struct gpu_run *run, const gw_shape *shape)
{
    return stack_for(run->call->device, &run->offload->program->kernel_table[shape->kernel],
                     &run->module->kernels[shape->kernel].needs, run->expected_stack);
}

static void serve___gangway_shape(const gw_context *context, gw_shape *shape)
{
    const struct gpu_run *run = run_of(context);
    const struct device *device = run->call->device;
    const gw_program *program = run->offload->program;
    const struct loaded_kernel *loaded = &run->module->kernels[shape->kernel];
    struct shape_rules rules = {&device->gpu->limits, &program->kernel_table[shape->kernel],
                                program->default_lanes, loaded->most_threads, thread_stack(run, shape),
                                (gw_word)device->gpu->scratch_budget};
    if (rules.kernel->slot_bytes > 0 && device->driver->gpu->slot_room) {
        gw_word room = (gw_word)device->driver->gpu->slot_room(loaded->handle);
        rules.most_threads = lesser(rules.most_threads, greater(room / rules.kernel->slot_bytes, 1));
    }
    if (loaded->needs.flags & GW_ONE_BLOCK)
        shape->gangs = 1;
    choose_shape(shape, &rules);
    device->gpu->queues[queue_index(run->call->queue)].team_range_count = 0;
}

static gw_header make_header(const struct gpu_run *run, const gw_shape *shape)
{
    const struct call *call = run->call;
    const struct loaded_kernel *kernel = &run->module->kernels[shape->kernel];
    gw_header header = {.device_type = call->device->type, .stack_bytes = thread_stack(run, shape)};
    if ((kernel->needs.flags & GW_USES_TABLE) || kernel->global_count > 0)
        header.table = (gw_word)use_table(call, run->module, kernel);
    if (kernel->needs.flags & (GW_USES_LOCK | GW_USES_HEAP))
        header.lock = (gw_word)use_shared(call, kernel->needs.flags);
    if (header.stack_bytes > 0) {
        size_t bytes;
        if (__builtin_mul_overflow(grid_blocks(shape) * block_threads(shape), header.stack_bytes, &bytes))
            bytes = SIZE_MAX;
        header.stack = (gw_word)queue_scratch(call, STACK_SLOT, bytes);
    }
    if (kernel->needs.flags & GW_USES_LOG)
        header.log = (gw_word)use_log(call);
    return header;
}

/* The queue runs in order, so each launch can reuse the memory of the one before. */
static gw_word upload_argument(const struct call *call, const void *argument, size_t bytes)
{
    uintptr_t address = queue_scratch(call, ARGUMENT_SLOT, bytes);
    call->device->driver->copy(call->device, call->queue, UPLOAD_VALUE, address, (uintptr_t)argument, bytes);
    return (gw_word)address;
}

static void serve___gangway_launch(const gw_context *context, const gw_shape *shape, void *argument,
                                   gw_word bytes)
{
    struct gpu_run *run = run_of(context);
    const struct call *call = run->call;
    const gw_kernel *kernel = &run->offload->program->kernel_table[shape->kernel];
    const struct loaded_kernel *loaded = &run->module->kernels[shape->kernel];
    const gw_word *grid = shape->grid, *block = shape->block;
    const queue_set queue = (queue_set)1 << queue_index(call->queue);
    if (call->device->gpu->in_doubt & queue) /* a failed assertion guards this kernel too */
        finish_kernels(call);
    if (process.tracing)
        trace(call, "launch on %s, %s, line %d, grid %lldx%lldx%lld, block %lldx%lldx%lld, %s",
              say_device(call->device).text, kernel->schedule ? kernel->schedule : "seq", kernel->line,
              grid[0], grid[1], grid[2], block[0], block[1], block[2], say_queue(call).text);
    size_t gangs[] = {grid[2] > 1 ? 3 : grid[1] > 1 ? 2 : 1, grid[0], grid[1], grid[2]};
    struct event event;
    begin_launch_event(&event, call, kernel->name, gangs, block[1] * block[2], block[0]);
    gw_header header = make_header(run, shape);
    run->expected_stack = 0;
    memcpy(argument, &header, sizeof header);
    gw_short_argument in_memory = {header, 0};
    if (kernel->needs.flags & GW_ARGUMENT_IN_MEMORY) {
        in_memory.address = upload_argument(call, argument, (size_t)bytes);
        argument = &in_memory;
        bytes = sizeof in_memory;
    }
    call->device->driver->gpu->run(call, loaded->handle, shape, argument, (size_t)bytes,
                                   (size_t)kernel->slot_bytes, loaded->needs.flags & GW_RECURSES);
    if (loaded->needs.flags & GW_MAY_FAIL)
        call->device->gpu->in_doubt |= queue;
    end_event(&event);
}

static gw_word serve___gangway_scratch(const gw_context *context, int slot, gw_word bytes)
{
    const struct call *call = run_of(context)->call;
    if (bytes < 0)
        fail(call, acc_error_invalid_data_section, "a private array has a size of %lld bytes", bytes);
    return (gw_word)queue_scratch(call, FIRST_LAUNCHER_SLOT + slot, (size_t)bytes);
}

static void serve___gangway_extent(const gw_context *context, gw_word base, gw_word range[2])
{
    int found = 0;
    FOR_EACH_PIECE(piece, run_of(context)->region) {
        const struct mapping *mapping = piece->mapping;
        if (!mapping || device_address(mapping, piece->base) != (uintptr_t)base)
            continue;
        range[0] = (gw_word)mapping->address;
        range[1] = range[0] + (gw_word)(mapping->end - mapping->start);
        found++;
    }
    if (!found)
        range[0] = LLONG_MIN, range[1] = LLONG_MAX;
}

/* The log is read too, or a launcher might loop for ever on the results of a kernel that has failed. */
static void serve___gangway_fetch(const gw_context *context, void *to, gw_word from, gw_word bytes)
{
    const struct call *call = run_of(context)->call;
    struct device *device = call->device;
    if (bytes > 0)
        device->driver->copy(device, call->queue, DOWNLOAD, (uintptr_t)to, (uintptr_t)from, (size_t)bytes);
    if (call->queue != SYNCHRONOUS || bytes <= 0)
        device->driver->finish(device, call->queue);
    read_logs(device, (queue_set)1 << queue_index(call->queue));
}
