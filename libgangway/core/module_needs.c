/* A file's device code on one GPU: whether each kernel can run, and what it needs.
 * The caller holds the device's lock. */

struct table_global {
    const gw_program *program;
    int index; /* in its program's globals */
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
    kernel->globals[kernel->global_count++] = (struct table_global){program, global, entry};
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
