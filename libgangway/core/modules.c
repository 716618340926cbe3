/* Loading a file's device code on one GPU, and unloading it. The caller holds the device's lock. */

static void trace_module(const struct call *call, const char *action, const char *file)
{
    if (process.tracing)
        trace(call, "%s %s for %s", action, file, say_device(call->device).text);
}

static void *load_or_build(const struct call *call, const struct gpu_source *source)
{
    const struct gpu_driver *driver = call->device->driver->gpu;
    char *key;
    if (asprintf(&key, "%s\n%d\n%s", driver->compiler(call), source->flags, source->text) < 0)
        fail(call, acc_error_out_of_memory, "out of host memory");
    struct binary binary = cached_binary(key);
    void *handle = binary.bytes ? driver->load(call->device, source, binary) : NULL;
    free(binary.bytes);
    if (handle) {
        trace_module(call, "load the cached kernels of", source->file);
    } else {
        trace_module(call, "compile the kernels of", source->file);
        binary = (struct binary){NULL, 0};
        handle = driver->build(call, source, &binary);
        if (binary.size > 0)
            cache_binary(key, binary);
        free(binary.bytes);
    }
    free(key);
    return handle;
}

static void run_initializer(const struct call *region, struct module *module, const char *name)
{
    struct device *device = region->device;
    struct call call = site_call(region->site);
    call.device = device;
    struct loaded_kernel kernel = {0};
    kernel.handle = device->driver->gpu->find(&call, module->handle, name, &kernel.most_threads);
    gw_header header = {.device_type = device->type, .table = (gw_word)use_table(&call, module, &kernel)};
    device->gpu->queues[SYNCHRONOUS_INDEX].team_range_count = 0;
    gw_shape shape = {.grid = {1, 1, 1}, .block = {1, 1, 1}};
    device->driver->gpu->run(&call, kernel.handle, &shape, &header, sizeof header, 0, false);
    device->driver->finish(device, SYNCHRONOUS);
}

/* Several modules may hold a program's routines. The first to be loaded makes its statics. */
static void make_statics(const struct call *call, struct module *module)
{
    const struct joined *joined = &module->joined;
    struct table *statics = &call->device->gpu->statics;
    bool *fresh = new_zeroed(joined->count, sizeof *fresh);
    for (int i = 0; i < joined->count; i++) {
        const gw_program *program = joined->programs[i];
        fresh[i] = program->statics_size > 0 && !find_keyed_block(statics, (uintptr_t)program);
        if (fresh[i])
            add_keyed_block(statics, (uintptr_t)program,
                            own_zeroed_block(call, (size_t)program->statics_size, "static variables"));
    }
    for (int i = 0; i < joined->count; i++)
        if (fresh[i] && joined->programs[i]->initializer)
            run_initializer(call, module, joined->programs[i]->initializer);
    free(fresh);
}

static void finish_gpus(void)
{
    note_exit();
    FOR_EACH_DEVICE(device) {
        if (device->running && device->driver->gpu) {
            finish_queues(device, ALL_QUEUES);
            read_last_marks(device);
        }
    }
}

/* Exit handlers run newest first, and a vendor's library adds its own as it starts and as it compiles.
 * Queued work must finish before those take it apart. */
static void finish_gpus_first_at_exit(void)
{
    atexit(finish_gpus);
}

static void load_module(const struct call *call, struct module *module)
{
    const struct gpu_driver *driver = call->device->driver->gpu;
    const gw_program *program = module->joined.programs[0];
    int user_errno = errno;
    HOLD_TRAPS();
    if (program->images && driver->load_image)
        module->handle = driver->load_image(call->device, program->images);
    if (module->handle) {
        trace_module(call, "load the built-in kernels of", program->file);
    } else {
        struct gpu_source source = joined_source(call, &module->joined);
        module->handle = load_or_build(call, &source);
        free((char *)source.text);
    }
    make_statics(call, module);
    finish_gpus_first_at_exit();
    errno = user_errno;
}

/* A driver may finish compiling a kernel only when it is asked for. */
static void find_kernel(const struct call *call, struct module *module, int index)
{
    HOLD_TRAPS();
    struct loaded_kernel *kernel = &module->kernels[index];
    const char *name = module->joined.programs[0]->kernel_table[index].name;
    kernel->handle = call->device->driver->gpu->find(call, module->handle, name, &kernel->most_threads);
}

/* Makes a region's kernels ready to launch, or stops the program if it cannot run. */
static struct module *prepare_kernels(const struct call *call, const gw_offload *offload)
{
    const gw_program *program = offload->program;
    struct module *module = module_of(call, program);
    int first = offload->first_kernel, end = first + offload->kernel_count;
    for (int i = first; i < end; i++)
        if (!module->kernels[i].checked)
            check_kernel(call, module, i);
    if (!module->handle && end > first) {
        struct timing timing = {0};
        if (process.profiling)
            start_timing(&timing, call, "compiling", true);
        load_module(call, module);
        if (timing.tally)
            stop_timing(&timing, false);
    }
    for (int i = first; i < end; i++)
        if (!module->kernels[i].handle)
            find_kernel(call, module, i);
    return module;
}

static void drop_module(struct device *device, struct module *module)
{
    if (module->handle)
        device->driver->gpu->unload(device, module->handle);
    for (int i = 0; i < module->joined.programs[0]->kernel_count; i++)
        free(module->kernels[i].globals);
    for (int index = 0; index < GPU_QUEUE_COUNT; index++) {
        if (module->tables[index])
            return_block(device, module->tables[index]->block);
        free(module->tables[index]);
    }
    free(module->joined.programs);
    free(module);
}

static void drop_modules(struct device *device)
{
    struct gpu_state *gpu = device->gpu;
    for (struct module *module; (module = table_ceiling(&gpu->modules, 0)); drop_module(device, module))
        table_remove(&gpu->modules, (uintptr_t)module->joined.programs[0]);
    table_discard(&gpu->modules);
    drop_keyed_blocks(device, &gpu->statics);
    drop_keyed_blocks(device, &gpu->constants);
}
