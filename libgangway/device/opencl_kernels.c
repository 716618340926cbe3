/* Compiling and running kernels on an OpenCL device. */

enum { LEAST_SLOT_BYTES = 16 };

struct opencl_kernel {
    struct opencl_kernel *next;
    cl_kernel handle;
    size_t slot_room;            /* the local memory that its own variables leave */
    size_t slot_bytes;           /* as last set */
    uint64_t allocation_changes; /* the device's, when it was last offered them all */
};

struct opencl_module {
    cl_program program;
    struct opencl_kernel *kernels;
};

static void opencl_limits(struct device *device, struct gpu_limits *limits)
{
    const struct opencl_unit *unit = usable_opencl(device)->unit;
    size_t sizes[8] = {1, 1, 1};
    unit->library->cl.GetDeviceInfo(unit->id, OCL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sizes, sizes, NULL);
    int processors = (int)opencl_number(unit->library, unit->id, OCL_DEVICE_MAX_COMPUTE_UNITS, 4);
    /* OpenCL tells neither how many threads are resident nor how large a grid may be. Some drivers count
     * a dimension's threads in 32 bits. */
    *limits = (struct gpu_limits){
        .processors = processors > 0 ? processors : 1,
        .resident_threads = unit->is_gpu ? 2048 : 1024,
        .block = {(gw_word)sizes[0], (gw_word)sizes[1], (gw_word)sizes[2]},
        .grid = {INT_MAX / (gw_word)sizes[0], 65535, 65535},
        .largest_allocation = opencl_number(unit->library, unit->id, OCL_DEVICE_MAX_MEM_ALLOC_SIZE, 8),
    };
}

static const char *opencl_compiler(const struct call *call)
{
    return usable_opencl(call->device)->unit->compiler;
}

static struct opencl_module *new_opencl_module(cl_program program)
{
    struct opencl_module *module = new_zeroed(1, sizeof *module);
    module->program = program;
    return module;
}

static _Noreturn void fail_opencl_build(const struct call *call, const struct gpu_source *source,
                                        cl_program program)
{
    const struct opencl_unit *unit = usable_opencl(call->device)->unit;
    size_t size = 0;
    unit->library->cl.GetProgramBuildInfo(program, unit->id, OCL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = new_zeroed(size + 1, 1);
    unit->library->cl.GetProgramBuildInfo(program, unit->id, OCL_PROGRAM_BUILD_LOG, size, log, NULL);
    bool debugging = number_setting("GANGWAY_DEBUG", 0, 1, 0);
    if (debugging)
        fprintf(stderr, "%s\n", log);
    free(log);
    if (unit->lack)
        fail(call, acc_error_device_unavailable,
             "%s (%s) lacks %s, and cannot compile the kernels of %s\n"
             "  choose another device with ACC_DEVICE_NUM, or run the program with ACC_DEVICE_TYPE=host",
             say_device(call->device).text, unit->name, unit->lack, source->file);
    fail(call, acc_error_other, "internal error: %s cannot compile the kernels that Gangway wrote for %s%s",
         say_device(call->device).text, source->file,
         debugging ? "" : "\n  GANGWAY_DEBUG=1 shows the compiler's log, and ACC_DEVICE_TYPE=host avoids the fault");
}

static struct binary opencl_binary(const struct opencl_device *own, cl_program program)
{
    struct binary binary = {NULL, 0};
    if (own->cl->GetProgramInfo(program, OCL_PROGRAM_BINARY_SIZES, sizeof binary.size, &binary.size, NULL) != OCL_SUCCESS)
        return (struct binary){NULL, 0};
    binary.bytes = resize(NULL, binary.size, 1);
    if (own->cl->GetProgramInfo(program, OCL_PROGRAM_BINARIES, sizeof binary.bytes, &binary.bytes, NULL) != OCL_SUCCESS)
        binary.size = 0;
    return binary;
}

/* `exact` is the line that forbids fused multiply-add. */
static void *build_opencl_source(const struct call *call, const struct gpu_source *source, const char *exact,
                                 struct binary *binary)
{
    struct opencl_device *own = usable_opencl(call->device);
    const char *parts[] = {exact, source->text};
    int first = source->flags & GW_NO_CONTRACTION ? 0 : 1;
    int32_t status;
    cl_program program = own->cl->CreateProgramWithSource(own->context, 2 - first, parts + first, NULL, &status);
    opencl_check(call, own, status, "take the kernels' source");
    status = own->cl->BuildProgram(program, 1, &own->unit->id, own->unit->options, NULL, NULL);
    if (opencl_lacks_room(status))
        opencl_check(call, own, status, "compile kernels");
    if (status != OCL_SUCCESS)
        fail_opencl_build(call, source, program);
    *binary = opencl_binary(own, program);
    return new_opencl_module(program);
}

static void *opencl_build(const struct call *call, const struct gpu_source *source, struct binary *binary)
{
    return build_opencl_source(call, source, "#pragma OPENCL FP_CONTRACT OFF\n", binary);
}

static void *opencl_load(struct device *device, const struct gpu_source *source, struct binary binary)
{
    (void)source;
    const struct opencl_device *own = usable_opencl(device);
    const unsigned char *bytes = binary.bytes;
    cl_program program = own->cl->CreateProgramWithBinary(own->context, 1, &own->unit->id, &binary.size, &bytes, NULL, NULL);
    if (!program)
        return NULL;
    if (own->cl->BuildProgram(program, 1, &own->unit->id, own->unit->options, NULL, NULL) == OCL_SUCCESS)
        return new_opencl_module(program);
    own->cl->ReleaseProgram(program);
    return NULL;
}

static void opencl_unload(struct device *device, void *handle)
{
    struct opencl_module *module = handle;
    const struct opencl_device *own = usable_opencl(device);
    for (struct opencl_kernel *kernel; (kernel = module->kernels); free(kernel)) {
        module->kernels = kernel->next;
        own->cl->ReleaseKernel(kernel->handle);
    }
    own->cl->ReleaseProgram(module->program);
    free(module);
}

static struct opencl_kernel *new_opencl_kernel(const struct call *call, struct opencl_module *module, const char *name)
{
    const struct opencl_device *own = usable_opencl(call->device);
    struct opencl_kernel *kernel = new_zeroed(1, sizeof *kernel);
    int32_t status;
    kernel->handle = own->cl->CreateKernel(module->program, name, &status);
    opencl_check(call, own, status, phrase("find the kernel %s", name).text);
    kernel->next = module->kernels;
    return module->kernels = kernel;
}

static void *opencl_find(const struct call *call, void *handle, const char *name, int *most_threads)
{
    const struct opencl_device *own = usable_opencl(call->device);
    cl_device_id id = own->unit->id;
    struct opencl_kernel *kernel = new_opencl_kernel(call, handle, name);
    size_t threads = 0;
    uint64_t used = 0, room = opencl_number(own->unit->library, id, OCL_DEVICE_LOCAL_MEM_SIZE, 8);
    int32_t status =
        own->cl->GetKernelWorkGroupInfo(kernel->handle, id, OCL_KERNEL_WORK_GROUP_SIZE, sizeof threads, &threads, NULL);
    if (status == OCL_SUCCESS)
        status = own->cl->GetKernelWorkGroupInfo(kernel->handle, id, OCL_KERNEL_LOCAL_MEM_SIZE, sizeof used, &used, NULL);
    opencl_check(call, own, status, phrase("find the kernel %s", name).text);
    if (used + LEAST_SLOT_BYTES > room)
        fail(call, acc_error_out_of_memory,
             "this region needs %" PRIu64 " bytes of local memory, but %s has %" PRIu64
             "\n  make its gang-private or cached data smaller",
             used + LEAST_SLOT_BYTES, say_device(call->device).text, room);
    kernel->slot_room = room - used;
    /* A processor keeps a whole block's variables on one thread's stack, which may have only 2 MB. */
    size_t most = own->unit->is_cpu ? 256 : INT_MAX;
    *most_threads = (int)(threads < most ? threads : most);
    return kernel;
}

static size_t opencl_slot_room(void *kernel)
{
    return ((const struct opencl_kernel *)kernel)->slot_room;
}

static void opencl_run(const struct call *call, void *handle, const gw_shape *shape, const void *argument,
                       size_t bytes, size_t slot_bytes, bool recurses)
{
    (void)recurses;
    HOLD_TRAPS(); /* some drivers compile a kernel for each size of block */
    struct opencl_device *own = usable_opencl(call->device);
    struct opencl_kernel *kernel = handle;
    size_t global[3], local[3];
    for (int d = 0; d < 3; d++) {
        local[d] = (size_t)shape->block[d];
        global[d] = (size_t)shape->grid[d] * local[d];
        slot_bytes *= local[d];
    }
    slot_bytes = slot_bytes > LEAST_SLOT_BYTES ? slot_bytes : LEAST_SLOT_BYTES;

    int32_t status = own->cl->SetKernelArg(kernel->handle, 0, bytes, argument);
    if (status == OCL_SUCCESS && slot_bytes != kernel->slot_bytes)
        status = own->cl->SetKernelArg(kernel->handle, 1, kernel->slot_bytes = slot_bytes, NULL);
    bool lacks_offer = own->unit->memory != PLAIN_BUFFERS && kernel->allocation_changes != own->allocation_changes;
    if (status == OCL_SUCCESS && lacks_offer) {
        kernel->allocation_changes = own->allocation_changes;
        status = offer_allocations(own, kernel->handle);
    }
    opencl_check(call, own, status, "take a kernel's arguments");

    struct opencl_command *command = new_command(0);
    cl_command_queue queue = begin_command(own, call->queue);
    opencl_check(call, own,
                 own->cl->EnqueueNDRangeKernel(queue, kernel->handle, 3, NULL, global, local, 0, NULL, &command->event),
                 "launch a kernel");
    end_command(own, call->queue, command, false);
}
