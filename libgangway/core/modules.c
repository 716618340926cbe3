/* A file's device code on one GPU: checking it, loading it, and the memory that it finds through
 * gw_header.table. The caller holds the device's lock. */

struct table_global {
    const gw_global_use *use;
    uintptr_t host;
    int entry;
};

struct loaded_kernel {
    bool checked;
    struct total_needs needs;
    struct table_global *globals; /* those that its routines use */
    int global_count;
    void *handle; /* the driver's, once the module is loaded */
    int most_threads;
};

/* Queues run apart, and may see a global at different addresses, so each has its own table. */
struct address_table {
    struct block *block;
    gw_word entries[]; /* as the device will have them, when the queue's work is done */
};

struct module {
    struct joined joined;
    void *handle; /* the driver's, or null */
    struct address_table *tables[GPU_QUEUE_COUNT];
    struct loaded_kernel kernels[];
};

static struct module *module_of(const struct call *call, const gw_program *program)
{
    struct table *modules = &call->device->gpu->modules;
    struct module *module = table_floor(modules, (uintptr_t)program);
    if (module && module->joined.programs[0] == program)
        return module;
    module = new_zeroed(1, sizeof *module + program->kernel_count * sizeof *module->kernels);
    module->joined = join_programs(call, program);
    table_insert(modules, (uintptr_t)program, module);
    return module;
}

static _Noreturn void refuse_region(const struct call *call, const char *reason, const char *cure)
{
    fail(call, acc_error_execution,
         "this region cannot run on %s: %s\n  %s%srun the program with ACC_DEVICE_TYPE=host",
         say_device(call->device).text, reason, cure, *cure ? ", or " : "");
}

static void check_walk(const struct call *call, const gw_program *program, const struct walk *walk)
{
    const gw_import *import = walk->unusable;
    if (import && import->routine)
        refuse_region(call, phrase("it calls '%s': %s", import->name, import->routine->refusal).text, "");
    if (import)
        refuse_region(call, phrase("it calls '%s', and no file has a device version of that", import->name).text,
                      "give its definition the same 'routine' directive and prototype as its declaration, "
                      "and compile its file for this device");
    if (walk->cycle && !allows_recursion(program))
        refuse_region(call, phrase("it calls '%s', which is recursive, and %s has no recursion",
                                   walk->cycle->name, platform_names[program->platform]).text, "");
}

static void add_global(struct loaded_kernel *kernel, const struct joined *joined, const gw_program *program,
                       int global)
{
    int entry = table_start(joined, joined_index(joined, program)) + 1 + global;
    for (int i = 0; i < kernel->global_count; i++)
        if (kernel->globals[i].entry == entry)
            return;
    kernel->globals = resize(kernel->globals, kernel->global_count + 1, sizeof *kernel->globals);
    kernel->globals[kernel->global_count++] =
        (struct table_global){&program->globals[global], (uintptr_t)program->locate(global), entry};
}

/* Finds what a kernel needs, or stops the program if it cannot run. */
static void check_kernel(const struct call *call, struct module *module, int index)
{
    const gw_program *program = module->joined.programs[0];
    struct loaded_kernel *kernel = &module->kernels[index];
    struct walk walk = {0};
    kernel->needs = walk_imports(&walk, program, &program->kernel_table[index].needs);
    check_walk(call, program, &walk);
    for (int i = 0; i < walk.count; i++) {
        const gw_routine *routine = walk.visits[i].routine;
        for (int k = 0; k < routine->global_count; k++)
            add_global(kernel, &module->joined, routine->program, routine->globals[k]);
        if (walk.cycle)
            kernel->needs.flags |= GW_RECURSES | (routine->needs.stack > 0 ? GW_OPEN_STACK : 0);
    }
    free(walk.visits);
    if (kernel->needs.flags & GW_OPEN_STACK) {
        kernel->needs.flags |= GW_USES_LOG;
        kernel->needs.stack += call->device->gpu->open_stack_bytes;
    }
    kernel->needs.stack = (kernel->needs.stack + 15) & -16;
    kernel->checked = true;
}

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

/* A block in a table that is keyed by a host address. */
struct keyed_block {
    uintptr_t key;
    struct block *block;
};

static uintptr_t find_keyed_block(const struct table *table, uintptr_t key)
{
    const struct keyed_block *found = table_floor(table, key);
    return found && found->key == key ? found->block->address : 0;
}

static uintptr_t add_keyed_block(struct table *table, uintptr_t key, struct block *block)
{
    struct keyed_block *entry = resize(NULL, 1, sizeof *entry);
    *entry = (struct keyed_block){key, block};
    table_insert(table, key, entry);
    return block->address;
}

static uintptr_t global_address(const struct call *call, const struct table_global *global)
{
    struct device *device = call->device;
    if (global->use->constant == GW_IS_VALUE)
        return global->host;
    struct mapping *mapping = find_target(device, global->host);
    if (mapping) {
        mapping->queues |= only_queue(call->queue);
        return device_address(mapping, global->host);
    }
    if (!global->use->constant || global->use->size <= 0)
        fail_absent_global(call, global->use->name);
    uintptr_t address = find_keyed_block(&device->gpu->constants, global->host);
    if (!address) {
        size_t bytes = (size_t)global->use->size;
        address = add_keyed_block(&device->gpu->constants, global->host, own_block(call, bytes, "constants"));
        device->driver->copy(device, SYNCHRONOUS, UPLOAD, address, global->host, bytes);
    }
    return address;
}

/* Gives the table for a kernel about to be queued, and uploads it if it has changed. */
static uintptr_t use_table(const struct call *call, struct module *module, const struct loaded_kernel *kernel)
{
    struct device *device = call->device;
    const struct joined *joined = &module->joined;
    size_t bytes = table_start(joined, joined->count) * sizeof(gw_word);
    struct address_table *table = module->tables[queue_index(call->queue)];
    bool changed = !table;
    if (!table) {
        table = module->tables[queue_index(call->queue)] = new_zeroed(1, sizeof *table + bytes);
        table->block = own_block(call, bytes, "addresses");
        for (int i = 0; i < joined->count; i++)
            table->entries[table_start(joined, i)] =
                (gw_word)find_keyed_block(&device->gpu->statics, (uintptr_t)joined->programs[i]);
    }
    for (int i = 0; i < kernel->global_count; i++) {
        gw_word address = (gw_word)global_address(call, &kernel->globals[i]);
        changed |= table->entries[kernel->globals[i].entry] != address;
        table->entries[kernel->globals[i].entry] = address;
    }
    if (changed)
        device->driver->copy(device, call->queue, UPLOAD_VALUE, table->block->address,
                             (uintptr_t)table->entries, bytes);
    return table->block->address;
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
            module->kernels[i].handle = call->device->driver->gpu->find(
                call, module->handle, program->kernel_table[i].name, &module->kernels[i].most_threads);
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

static void drop_keyed_blocks(struct device *device, struct table *table)
{
    for (struct keyed_block *entry; (entry = table_ceiling(table, 0)); free(entry)) {
        table_remove(table, entry->key);
        return_block(device, entry->block);
    }
    table_discard(table);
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
