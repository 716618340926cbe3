/* Compiling, loading and launching kernels: the calls of gpu.h. */

enum {
    /* The driver sets a stack aside for every thread that the GPU can hold, so a deep one gets this
     * fraction of its memory. */
    CUDA_STACK_SHARE = 16,
    CUDA_USUAL_STACK = 64 << 10,
    CUDA_LARGEST_STACK = 500 << 10 /* a thread has 512 KB of local memory in all */
};

static void nvidia_limits(struct device *device, struct gpu_limits *limits)
{
    *limits = cuda_gpu(device)->limits;
}

static CUresult load_cuda_module(struct device *device, const void *image, CUmodule *module)
{
    bool pushed = enter_context(device);
    CUresult result = cuda.cuModuleLoadData(module, image);
    leave_context(device, pushed);
    if (cure_for_kernel(result))
        fail_in_kernel(device, result);
    return result;
}

/* The driver takes no size, so it gets a copy that is aligned for a cubin and terminated for PTX. */
static void *try_cuda_module(struct device *device, const void *bytes, size_t size)
{
    void *copy = memcpy(new_zeroed(size + 1, 1), bytes, size);
    CUmodule module;
    CUresult result = load_cuda_module(device, copy, &module);
    free(copy);
    return result ? NULL : module;
}

/* A cubin runs on its own architecture, and on later ones with the same major number. */
static void *nvidia_load_image(struct device *device, const gw_image *images)
{
    int own = cuda_gpu(device)->architecture;
    for (int architecture = own; architecture >= own - own % 10; architecture--) {
        for (const gw_image *image = images; image->architecture; image++) {
            if (image->architecture != architecture)
                continue;
            void *module = try_cuda_module(device, image->bytes, (size_t)image->size);
            if (module)
                return module;
        }
    }
    return NULL;
}

static void *nvidia_load(struct device *device, const struct gpu_source *source, struct binary binary)
{
    (void)source;
    return try_cuda_module(device, binary.bytes, binary.size);
}

static bool compiles_to_ptx(const struct nvrtc_choice *choice)
{
    return choice->target != choice->architecture;
}

/* The path is part of the name, since NVRTC does not tell its patch level. */
static const char *nvidia_compiler(const struct call *call)
{
    struct cuda_gpu *gpu = cuda_gpu(call->device);
    struct nvrtc_choice *choice = &gpu->compiler;
    if (gpu->compiler_name.text[0])
        return gpu->compiler_name.text;
    choose_nvrtc(choice, gpu->architecture, cuda.version);
    if (choice->fit != NVRTC_FITS)
        fail(call, acc_error_device_unavailable, "%s", say_nvrtc_cure(choice).text);
    char path[PATH_MAX];
    gpu->compiler_name = phrase("NVRTC %s for %s_%d (%s)", say_cuda_version(choice->library.version).text,
                                compiles_to_ptx(choice) ? "compute" : "sm", choice->target,
                                realpath(choice->library.path, path) ? path : choice->library.path);
    return gpu->compiler_name.text;
}

static _Noreturn void fail_to_compile(const struct call *call, const struct gpu_source *source,
                                      const struct nvrtc_output *output)
{
    const struct nvrtc *nvrtc = &cuda_gpu(call->device)->compiler.library;
    bool debugging = number_setting("GANGWAY_DEBUG", 0, 1, 0);
    if (debugging && output->log)
        fprintf(stderr, "%s\n", output->log);
    if (output->failure == NVRTC_ERROR_BUILTIN_OPERATION_FAILURE)
        fail(call, acc_error_device_unavailable,
             "%s cannot load libnvrtc-builtins.so.%s: put that beside it, or set CUDA_HOME to a whole toolkit",
             nvrtc->path, say_cuda_version(nvrtc->version).text);
    fail(call, acc_error_other, "internal error: %s cannot compile the kernels that Gangway wrote for %s: %s%s",
         nvidia_compiler(call), source->file, nvrtc->nvrtcGetErrorString(output->failure),
         debugging ? "" : "\n  GANGWAY_DEBUG=1 shows the compiler's log, and ACC_DEVICE_TYPE=host avoids the fault");
}

static void *nvidia_build(const struct call *call, const struct gpu_source *source, struct binary *binary)
{
    const char *compiler = nvidia_compiler(call);
    const struct nvrtc_choice *choice = &cuda_gpu(call->device)->compiler;
    struct nvrtc_output output =
        compile_cuda(choice, source->text, source->flags & GW_NO_CONTRACTION, compiles_to_ptx(choice));
    if (output.failure)
        fail_to_compile(call, source, &output);
    CUmodule module;
    CUresult result = load_cuda_module(call->device, output.bytes, &module);
    if (result)
        fail(call, acc_error_other, "the driver, for %s, refuses what %s made of %s: %s", cuda.name,
             compiler, source->file, say_cuda_error(result).text);
    *binary = (struct binary){output.bytes, output.size};
    return module;
}

static void nvidia_unload(struct device *device, void *module)
{
    if (cuda_is_gone())
        return;
    bool pushed = enter_context(device);
    check_cuda(device, cuda.cuModuleUnload(module), "unload kernels");
    leave_context(device, pushed);
}

static _Noreturn void fail_to_launch(const struct call *call, CUresult result, const char *action)
{
    if (cure_for_kernel(result))
        fail_in_kernel(call->device, result);
    fail(call, result == CUDA_ERROR_OUT_OF_MEMORY ? acc_error_out_of_memory : acc_error_execution,
         "cannot %s on %s: %s", action, say_device(call->device).text, say_cuda_error(result).text);
}

static void *nvidia_find(const struct call *call, void *module, const char *name, int *most_threads)
{
    bool pushed = enter_context(call->device);
    CUfunction kernel;
    CUresult result = cuda.cuModuleGetFunction(&kernel, module, name);
    if (!result)
        result = cuda.cuFuncGetAttribute(most_threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, kernel);
    if (result)
        fail_to_launch(call, result, phrase("load the kernel %s", name).text);
    leave_context(call->device, pushed);
    return kernel;
}

/* The driver sizes the stack by itself, except where it cannot tell how deep calls go. */
static void deepen_cuda_stack(const struct call *call)
{
    struct cuda_gpu *gpu = cuda_gpu(call->device);
    size_t threads = (size_t)gpu->limits.processors * (size_t)gpu->limits.resident_threads;
    size_t share = call->device->facts.memory / CUDA_STACK_SHARE / threads;
    size_t asked = (size_t)number_setting("GANGWAY_CUDA_STACK", 1024, CUDA_LARGEST_STACK, 0);
    size_t bytes = asked ? asked : share < CUDA_USUAL_STACK ? share : CUDA_USUAL_STACK, present = 0;
    check_cuda(call->device, cuda.cuCtxGetLimit(&present, CU_LIMIT_STACK_SIZE), "read the stack's size");
    for (; bytes > present; bytes /= 2) {
        CUresult result = cuda.cuCtxSetLimit(CU_LIMIT_STACK_SIZE, (bytes + 15) / 16 * 16);
        if (!result)
            break;
        if (asked || result != CUDA_ERROR_OUT_OF_MEMORY)
            fail_to_launch(call, result, phrase("give each thread a stack of %zu bytes", bytes).text);
    }
    gpu->has_deep_stack = true;
}

/* CUDA kernels declare their own shared memory, and the driver knows their argument's size. */
static void nvidia_run(const struct call *call, void *kernel, const gw_shape *shape, const void *argument,
                       size_t bytes, size_t slot_bytes, bool recurses)
{
    (void)bytes;
    (void)slot_bytes;
    struct device *device = call->device;
    struct cuda_queue *queue = cuda_queue(device, call->queue);
    bool pushed = enter_context(device);
    if (recurses && !cuda_gpu(device)->has_deep_stack)
        deepen_cuda_stack(call);
    const gw_word *grid = shape->grid, *block = shape->block;
    void *arguments[] = {(void *)argument};
    CUresult result = cuda.cuLaunchKernel(kernel, (unsigned)grid[0], (unsigned)grid[1], (unsigned)grid[2],
                                          (unsigned)block[0], (unsigned)block[1], (unsigned)block[2], 0,
                                          open_stream(device, call->queue), arguments, NULL);
    queue->added++;
    if (result || !cuda_gpu(device)->launches_block) {
        queue->last_site = call->site;
        queue->last_kernel = queue->added;
    }
    if (result)
        fail_to_launch(call, result,
                       phrase("launch %lldx%lldx%lld blocks of %lldx%lldx%lld threads", grid[0], grid[1],
                              grid[2], block[0], block[1], block[2]).text);
    leave_context(device, pushed);
}

static const struct gpu_driver nvidia_gpu_driver = {
    .platform = GW_CUDA,
    .limits = nvidia_limits,
    .load_image = nvidia_load_image,
    .compiler = nvidia_compiler,
    .build = nvidia_build,
    .load = nvidia_load,
    .unload = nvidia_unload,
    .find = nvidia_find,
    .run = nvidia_run,
};
