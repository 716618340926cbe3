/* The compute constructs. */

/* The stand-in for a pointer variable that is not on the device, but that the kernel may assign. */
struct pointer_cell {
    struct mapping *temporary;
    uintptr_t initial;
};

struct construct {
    struct region region;
    const gw_variant *variant;
    struct gpu_run gpu; /* its offload is null unless the device is a GPU */
    struct pointer_cell *cells; /* null unless there are any */
    int cell_count;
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

static uintptr_t item_address(const struct region *region, int item)
{
    return device_address(region->pieces[item].mapping, region->pieces[item].base);
}

static uintptr_t pass_pointer_cell(struct construct *construct, const gw_param *param, uintptr_t cell)
{
    const struct call *call = &construct->region.call;
    struct mapping *mapping = find_holding(call->device, cell, sizeof(void *));
    if (mapping) {
        mapping->queues |= only_queue(call->queue);
        return device_address(mapping, cell);
    }
    bool has_target = param->item != GW_ABSENT;
    const char *name = has_target ? construct->region.pieces[param->item].item->name : "a pointer";
    mapping = new_mapping(call, (struct subject){name, true, cell, 0, sizeof(void *)}, cell, true);
    uintptr_t initial = has_target ? item_address(&construct->region, param->item) : read_pointer(cell);
    write_device_pointer(call, mapping, cell, initial);
    construct->cells = resize(construct->cells, construct->cell_count + 1, sizeof *construct->cells);
    construct->cells[construct->cell_count++] = (struct pointer_cell){mapping, initial};
    return mapping->address;
}

/* An address that stands for no host data, such as acc_malloc's, stays as it is. */
static uintptr_t translate_back(const struct region *region, uintptr_t address)
{
    FOR_EACH_PIECE(piece, region)
        if (piece->mapping && device_address(piece->mapping, piece->base) == address)
            return piece->base;
    const struct mapping *mapping = find_by_device(region->call.device, address);
    if (!mapping)
        mapping = find_by_device(region->call.device, address - 1);
    return mapping ? host_address(mapping, address) : address;
}

static void return_pointer_cells(struct construct *construct)
{
    const struct call *call = &construct->region.call;
    for (int i = 0; i < construct->cell_count; i++) {
        struct pointer_cell *cell = &construct->cells[i];
        uintptr_t pointer;
        call->device->driver->copy(call->device, SYNCHRONOUS, DOWNLOAD, (uintptr_t)&pointer,
                                   cell->temporary->address, sizeof pointer);
        if (pointer != cell->initial) {
            pointer = translate_back(&construct->region, pointer);
            memcpy((void *)cell->temporary->start, &pointer, sizeof pointer);
        }
        drop_temporary(call, cell->temporary);
    }
    free(construct->cells);
}

static bool is_value(const gw_param *param)
{
    return param->kind == GW_VALUE || param->kind == GW_CURRENT_VALUE;
}

static void capture_value(const struct call *call, const gw_param *param, void *to, uintptr_t host)
{
    struct device *device = call->device;
    const struct mapping *mapping = param->kind == GW_CURRENT_VALUE ? find_holding(device, host, param->size) : NULL;
    CHECKED(note_value(call, mapping, host, param->size));
    if (!mapping) {
        memcpy(to, (const void *)host, param->size);
        return;
    }
    await_busy_queues(call, only_queue(call->queue));
    device->driver->copy(device, SYNCHRONOUS, DOWNLOAD, (uintptr_t)to, device_address(mapping, host), param->size);
}

static struct launch *prepare_launch(struct construct *construct)
{
    const struct region *region = &construct->region;
    const gw_site *site = region->call.site;
    size_t header = align_size(sizeof(struct launch) + site->param_count * sizeof(gw_word));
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
            arg = item_address(region, param->item);
        } else if (param->kind == GW_POINTER_CELL) {
            arg = pass_pointer_cell(construct, param, arg);
        }
        launch->args[i] = (gw_word)arg;
    }
    return launch;
}

/* This and the next release the device's lock before the host waits, so that other threads' regions can
 * overlap. */
static void run_cpu_kernel(const struct call *call, struct launch *launch)
{
    struct device *device = call->device;
    struct launch_notice notice;
    begin_launch(&notice, call, launch->variant, process.threads);
    if (call->queue != SYNCHRONOUS)
        device->driver->launch(device, call->queue, launch);
    pthread_mutex_unlock(&device->lock);
    if (call->queue == SYNCHRONOUS)
        device->driver->launch(device, SYNCHRONOUS, launch);
    end_event(&notice.event);
}

static void run_gpu_kernels(struct gpu_run *run, struct launch *launch)
{
    run_launcher(run, launch);
    pthread_mutex_unlock(&run->call->device->lock);
    if (run->call->queue == SYNCHRONOUS)
        finish_kernels(run->call);
}

/* A construct with pointer cells waits even if it is async: the host's variables may not live long. */
static void run_kernel(struct construct *construct)
{
    const struct call *call = &construct->region.call;
    struct device *device = call->device;
    struct launch *launch = prepare_launch(construct);
    if (construct->gpu.offload)
        run_gpu_kernels(&construct->gpu, launch);
    else
        run_cpu_kernel(call, launch);
    if (construct->cells)
        await_busy_queues(call, only_queue(call->queue));
    pthread_mutex_lock(&device->lock);
    return_pointer_cells(construct);
}

static void compute_on_separate_memory(const struct call *call, const gw_variant *variant,
                                       const gw_word *words)
{
    struct construct construct = {.variant = variant};
    struct event event;
    begin_event(&event, call, acc_ev_enter_data_start, true);
    apply_waits(call, variant, words);
    construct.region = site_region(call, words);
    pthread_mutex_lock(&call->device->lock);
    if (call->device->gpu)
        construct.gpu = prepare_offload(call, &construct.region);
    enter_region(&construct.region);
    end_event(&event);

    run_kernel(&construct);

    begin_event(&event, call, acc_ev_exit_data_start, true);
    leave_structured(&construct.region);
    pthread_mutex_unlock(&call->device->lock);
    end_event(&event);
    free(construct.region.pieces);
}

static void compute_on_host(const struct call *call, const gw_word *words, bool local)
{
    const gw_variant *variant = variant_for(call->site, call->device);
    struct launch_notice notice;
    begin_launch(&notice, call, variant, local ? 1 : process.threads);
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

/* The usual case, a plain region on the host with no one watching, is little more than a call. */
static void serve___gangway_compute(const gw_site *site, gw_word *words)
{
    const struct device *device = thread.device;
    if (device && device->type == acc_device_host && site->format <= GW_FORMAT &&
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
