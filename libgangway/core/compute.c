/* The compute constructs. */

struct construct {
    struct region region;
    const gw_variant *variant;
    struct gpu_run gpu; /* its offload is null unless the device is a GPU */
    struct pointer_cells cells;
    struct moves moves;
};

/* Tells the trace and tools of a launch, and keeps what they are shown. */
struct launch_notice {
    struct event event;
    size_t gangs[2];
};

static void begin_launch(struct launch_notice *notice, const struct call *call,
                         const gw_variant *variant, int threads)
{
    if (process.tracing)
        trace(call, "launch on %s, %s, %s", say_device(call->device).text,
              variant->schedule ? variant->schedule : "seq", say_queue(call).text);
    notice->gangs[0] = 1;
    notice->gangs[1] = (size_t)threads;
    begin_launch_event(&notice->event, call, call->site->function, notice->gangs, 1, 1);
}

/* An earlier region's result may still be on its way to the host. */
static void await_values(const struct region *region)
{
    const gw_site *site = region->call.site;
    for (int i = 0; i < site->param_count; i++)
        if (is_value(&site->params[i]))
            await_host_bytes(&region->call, (uintptr_t)region->words[i], (size_t)site->params[i].size);
}

static void capture_value(const struct call *call, const gw_param *param, void *to, uintptr_t host)
{
    const struct mapping *mapping = param->kind == GW_CURRENT_VALUE ? find_present(call->device, host, param->size) : NULL;
    CHECKED(note_value(call, mapping, host, param->size));
    if (mapping)
        read_in_turn(call, to, device_address(mapping, host), param->size);
    else
        memcpy(to, (const void *)host, param->size);
}

static struct launch *prepare_launch(struct construct *construct)
{
    const struct region *region = &construct->region;
    const gw_site *site = region->call.site;
    size_t header = align_size(sizeof(struct launch) + count_arguments(site) * sizeof(gw_word));
    size_t bytes = header;
    for (int i = 0; i < site->param_count; i++)
        bytes += is_value(&site->params[i]) ? align_size(site->params[i].size) : 0;
    struct launch *launch = allocate_aligned(bytes);
    if (!launch)
        fail(&region->call, acc_error_out_of_memory, "out of host memory");
    *launch = (struct launch){region->call.device, site, construct->variant, region->time};

    char *values = (char *)launch + header;
    for (int i = 0; i < site->param_count; i++) {
        const gw_param *param = &site->params[i];
        uintptr_t arg = (uintptr_t)region->words[i];
        if (is_value(param) && param->size > 0) {
            capture_value(&region->call, param, values, arg);
            arg = (uintptr_t)values;
            values += align_size(param->size);
        } else if (param->kind == GW_ADDRESS) {
            arg = kernel_address(region, &region->pieces[param->item]);
        } else if (param->kind == GW_POINTER_CELL) {
            arg = pass_pointer_cell(region, &construct->cells, param, arg);
        }
        launch->args[i] = (gw_word)arg;
    }
    for (int i = site->param_count; i < count_arguments(site); i++) {
        const gw_linked_global *global = &site->linked->globals[i - site->param_count];
        launch->args[i] = (gw_word)global_on_device(&region->call, &global->use, locate_linked(global));
    }
    return launch;
}

/* This and the next go around the host's wait for a synchronous region, so that other threads' regions can
 * overlap it. */
static void let_others_run(const struct region *region)
{
    if (region->keeps_lock)
        return;
    region->call.device->unlocked_kernels++;
    pthread_mutex_unlock(&region->call.device->lock);
}

static void stop_others(const struct region *region)
{
    if (region->keeps_lock)
        return;
    region->call.device->unlocked_kernels--;
    pthread_mutex_lock(&region->call.device->lock);
}

static void run_cpu_kernel(const struct region *region, struct launch *launch)
{
    const struct call *call = &region->call;
    struct device *device = call->device;
    struct launch_notice notice;
    begin_launch(&notice, call, launch->variant, process.threads);
    if (call->queue == SYNCHRONOUS) {
        let_others_run(region);
        device->driver->launch(device, SYNCHRONOUS, launch);
        stop_others(region);
    } else {
        device->driver->launch(device, call->queue, launch);
    }
    end_event(&notice.event);
}

static void run_gpu_kernels(struct gpu_run *run, struct launch *launch)
{
    struct device *device = run->call->device;
    run_launcher(run, launch);
    if (run->call->queue != SYNCHRONOUS)
        return;
    let_others_run(run->region);
    device->driver->finish(device, SYNCHRONOUS);
    stop_others(run->region);
    read_logs(device, (queue_set)1 << SYNCHRONOUS_INDEX); /* which takes the lock */
}

/* Even an async construct waits if it has moved data, or may assign a pointer variable: that may not live long. */
static void run_kernel(struct construct *construct)
{
    const struct region *region = &construct->region;
    const struct call *call = &region->call;
    fill_listed_cells(region, &construct->cells);
    struct launch *launch = prepare_launch(construct);
    if (construct->gpu.offload)
        run_gpu_kernels(&construct->gpu, launch);
    else
        run_cpu_kernel(region, launch);
    if (construct->moves.count > 0 || construct->cells.may_change)
        await_busy_queues(call, only_queue(call->queue));
    return_pointer_cells(region, &construct->cells);
}

static void compute_on_separate_memory(const struct call *call, const gw_variant *variant,
                                       const gw_word *words)
{
    struct construct construct = {.variant = best_kernel(call->site, variant, call->device->type)};
    struct region *region = &construct.region;
    struct event event;
    begin_event(&event, call, acc_ev_enter_data_start, true);
    apply_waits(call, variant, words);
    *region = site_region(call, words);
    await_values(region);
    struct callees callees = add_callees(region);
    pthread_mutex_lock(&call->device->lock);
    if (call->device->gpu)
        construct.gpu = prepare_offload(call, region);
    settle_doubtful_scalars(region, callees.calls_host);
    list_global_cells(region, &construct.cells, callees.calls_host);
    enter_region(region);
    construct.moves = make_moves(region, callees.calls_host);
    end_event(&event);

    run_kernel(&construct);

    begin_event(&event, call, acc_ev_exit_data_start, true);
    undo_moves(call, &construct.moves);
    leave_structured(region);
    drop_pointer_cells(region, &construct.cells);
    pthread_mutex_unlock(&call->device->lock);
    end_event(&event);
    free(region->pieces);
    free_callees(&callees);
}

static void compute_on_host(const struct call *call, const gw_word *words, bool local)
{
    const gw_variant *variant = variant_for(call->site, call->device);
    struct launch_notice notice;
    begin_launch(&notice, call, best_kernel(call->site, variant, acc_device_host), local ? 1 : process.threads);
    run_host_kernel(call->site, variant, words, local);
    end_event(&notice.event);
}

/* A region with a true self clause leaves the current device, but keeps its place in the order of
 * that device's work: the host waits as the clauses say, and for the region's own queue. */
static void wait_before_self(const gw_site *site, const gw_word *words)
{
    struct call call = site_call(site);
    call.device = current_device(&call);
    const gw_variant *variant = variant_for(site, call.device);
    apply_waits(&call, variant, words);
    await_busy_queues(&call, queue_named(&call, async_argument(variant, words)));
}

__attribute__((noinline)) static void compute_in_full(const gw_site *site, const gw_word *words)
{
    check_format(site);
    struct call call = site_call(site);
    const gw_variant *variant = NULL; /* unless it runs on the current device */
    bool off = is_switched_off(site, words);
    if (off) {
        use_device(&call, host_device());
    } else if (site->self != GW_ABSENT && words[site->self]) {
        wait_before_self(site, words);
        use_device(&call, host_device());
    } else {
        variant = open_directive(&call, words);
    }

    struct event event;
    begin_event(&event, &call, acc_ev_compute_construct_start, false);
    if (shares_memory(&call)) {
        if (variant)
            apply_waits(&call, variant, words);
        compute_on_host(&call, words, off);
    } else {
        compute_on_separate_memory(&call, variant, words);
    }
    end_event(&event);
}

static void serve___gangway_refuse_alias(const gw_site *site, const char *pointer, const char *scalar)
{
    struct call call = site_call(site);
    fail(&call, acc_error_execution,
         "this region uses '%s' as an array, but it points at the scalar '%s', which the region names too\n"
         "  point it at a copy of that scalar",
         pointer, scalar);
}

/* The usual case, a plain region on the host with no one watching, is little more than a call. */
static void serve___gangway_compute(const gw_site *site, gw_word *words)
{
    const struct device *device = thread.device;
    if (device && device->type == acc_device_host && site->format == GW_FORMAT &&
        atomic_load_explicit(&device->running, memory_order_relaxed) && !process.tracing &&
        (!anyone_listens() || only_totals_are_wanted()) && !is_switched_off(site, words)) {
        const gw_variant *variant = variant_for(site, device);
        if (variant->wait == GW_ABSENT && async_argument(variant, words) >= acc_async_default) {
            if (process.profiling)
                profile_host_region(site, variant, words);
            else
                run_host_kernel(site, variant, words, false);
            return;
        }
    }
    compute_in_full(site, words);
}
