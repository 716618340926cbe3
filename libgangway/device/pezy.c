/* The pezy device. PZCL has OpenCL's calls under another prefix, so memory and queues are those of the
 * opencl device, and only kernels differ. */

enum {
    PEZY_LANES = 8,        /* the threads of a processing element, which is a block */
    PEZY_WORK_UNIT = 128,  /* a launch has a multiple of this many threads */
    PEZY_SC2_THREADS = 15872,
    /* A kernel's argument has at most 1024 bytes, and the rest is for the ranges of some 4,000 private arrays. */
    PEZY_LAUNCH_BYTES = 64 << 10
};

static struct opencl_library pzcl = {
    .name = "PZCL",
    .address_source = "#include <pzc_builtin.h>\n"
                      "void pzc_gw_address(char *buffer, unsigned long *result)\n"
                      "{ if (get_pid() == 0 && get_tid() == 0) *result = (unsigned long)buffer; flush(); }\n",
    .least_work = PEZY_WORK_UNIT,
    .least_group = PEZY_LANES,
    .has_one_queue = true,
};

static void add_pezy_unit(struct opencl_library *library, cl_platform_id platform, cl_device_id id)
{
    struct opencl_unit unit = named_opencl_unit(library, platform, id);
    unit.is_gpu = true;
    keep_opencl_unit(library, unit, "PZCL");
}

static int pezy_count(const char **absence)
{
    /* The driver ends a kernel that outlasts this. The value is the one that long runs are known to use. */
    setenv("PZCLKernelTimeout", "1000000000", false);
    const char *sdk = secure_getenv("PZSDK_PATH");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/lib/libpzcl.so", sdk && *sdk ? sdk : "/opt/pezy/pzsdk");
    void *handle = dlopen(path, RTLD_NOW);
    if (!handle && !(handle = dlopen("libpzcl.so", RTLD_NOW))) {
        *absence = "PZCL's libpzcl.so cannot be loaded; set PZSDK_PATH to the folder of PEZY's SDK";
    } else if (!bind_opencl(&pzcl, handle, "pzcl")) {
        *absence = "PZCL's libpzcl.so lacks some calls of OpenCL 1.2; install a newer SDK";
    } else {
        *absence = "PZCL finds no PEZY-SC processor";
        find_opencl_units(&pzcl, OCL_DEVICE_TYPE_DEFAULT, add_pezy_unit);
    }
    return pzcl.count;
}

static void pezy_describe(int number, struct device_facts *facts)
{
    describe_opencl_unit(&pzcl.units[number], facts);
}

/* Gives the architecture as gw_image counts it, or 0. */
static int pezy_chip(const struct opencl_unit *unit)
{
    const char *model = strstr(unit->name, "PEZY-SC");
    if (!model)
        return 0;
    model += strlen("PEZY-SC");
    return isdigit((unsigned char)*model) ? 10 * (*model - '0') + (model[1] == 's') : 10;
}

static gw_word pezy_elements(const struct opencl_unit *unit)
{
    size_t sizes[8] = {PEZY_WORK_UNIT};
    pzcl.cl.GetDeviceInfo(unit->id, OCL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sizes, sizes, NULL);
    if (pezy_chip(unit) == 20 && sizes[0] > PEZY_SC2_THREADS) /* it may report more than it can run */
        sizes[0] = PEZY_SC2_THREADS;
    return (gw_word)(sizes[0] - sizes[0] % PEZY_WORK_UNIT) / PEZY_LANES;
}

static void pezy_limits(struct device *device, struct gpu_limits *limits)
{
    const struct opencl_unit *unit = usable_opencl(device)->unit;
    gw_word elements = pezy_elements(unit);
    *limits = (struct gpu_limits){
        .processors = (int)elements,
        .resident_threads = PEZY_LANES,
        .warp = PEZY_LANES,
        .block = {PEZY_LANES, 1, 1},
        .grid = {elements, elements, elements},
        .largest_allocation = opencl_number(&pzcl, unit->id, OCL_DEVICE_MAX_MEM_ALLOC_SIZE, 8),
        .most_blocks = elements,
    };
}

static cl_mem zeroed_pezy_buffer(const struct opencl_device *own, size_t bytes)
{
    void *zeros = new_zeroed(bytes, 1);
    int32_t status;
    cl_mem buffer = pzcl.cl.CreateBuffer(own->context, OCL_MEM_READ_WRITE, bytes, NULL, &status);
    if (status == OCL_SUCCESS)
        status = pzcl.cl.EnqueueWriteBuffer(own->only_queue, buffer, true, 0, bytes, zeros, 0, NULL, NULL);
    free(zeros);
    opencl_check(NULL, own, status, "make room for kernels' arguments");
    return buffer;
}

/* With one queue, one kernel runs at a time, and so all can use the same two buffers. */
static void pezy_start(struct device *device)
{
    start_opencl_unit(device, &pzcl.units[device->number]);
    struct opencl_device *own = device->own;
    begin_command(own, SYNCHRONOUS);
    pthread_mutex_unlock(&opencl_lock);
    own->launch = zeroed_pezy_buffer(own, PEZY_LAUNCH_BYTES);
    own->slots = zeroed_pezy_buffer(own, (size_t)pezy_elements(own->unit) * GW_PZCL_SLOT_BYTES);
}

static void pezy_stop(struct device *device)
{
    const struct opencl_device *own = usable_opencl(device);
    pzcl.cl.ReleaseMemObject(own->launch);
    pzcl.cl.ReleaseMemObject(own->slots);
    opencl_stop(device);
}

static void *pezy_load_image(struct device *device, const gw_image *images)
{
    for (const gw_image *image = images; image->architecture; image++)
        if (image->architecture == pezy_chip(usable_opencl(device)->unit))
            return opencl_load(device, NULL, (struct binary){(void *)image->bytes, (size_t)image->size});
    return NULL;
}

static void *pezy_build(const struct call *call, const struct gpu_source *source, struct binary *binary)
{
    return build_opencl_source(call, source, "#pragma STDC FP_CONTRACT OFF\n", binary);
}

static void *pezy_find(const struct call *call, void *module, const char *name, int *most_threads)
{
    const struct opencl_device *own = usable_opencl(call->device);
    struct opencl_kernel *kernel = new_opencl_kernel(call, module, name);
    int32_t status = pzcl.cl.SetKernelArg(kernel->handle, 0, sizeof own->launch, &own->launch);
    if (status == OCL_SUCCESS)
        status = pzcl.cl.SetKernelArg(kernel->handle, 1, sizeof own->slots, &own->slots);
    opencl_check(call, own, status, "take a kernel's arguments");
    *most_threads = PEZY_LANES;
    return kernel;
}

static void pezy_run(const struct call *call, void *handle, const gw_shape *shape, const void *argument,
                     size_t bytes, size_t slot_bytes, bool recurses)
{
    (void)slot_bytes, (void)recurses;
    struct opencl_device *own = usable_opencl(call->device);
    const struct opencl_kernel *kernel = handle;
    const struct gpu_queue *prepared = &call->device->gpu->queues[queue_index(call->queue)];
    const gw_word *grid = shape->grid, blocks = grid[0] * grid[1] * grid[2];
    const gw_pzcl_launch launch = {{grid[0], grid[1], grid[2]}, shape->block[0], prepared->team_range_count,
                                   (gw_word)(sizeof launch + bytes), {0, 0}};
    const size_t range_bytes = (size_t)launch.range_count * sizeof *prepared->team_ranges;
    const size_t group = PEZY_LANES, work = ((size_t)blocks * group + PEZY_WORK_UNIT - 1) & -(size_t)PEZY_WORK_UNIT;

    struct opencl_command *command = new_command(sizeof launch + bytes + range_bytes);
    memcpy(command->staged, &launch, sizeof launch);
    memcpy(command->staged + sizeof launch, argument, bytes);
    if (range_bytes > 0)
        memcpy(command->staged + launch.ranges_at, prepared->team_ranges, range_bytes);
    cl_command_queue queue = begin_command(own, call->queue);
    int32_t status =
        pzcl.cl.EnqueueWriteBuffer(queue, own->launch, false, 0, command->staged_bytes, command->staged, 0, NULL, NULL);
    if (status == OCL_SUCCESS)
        status = pzcl.cl.EnqueueNDRangeKernel(queue, kernel->handle, 1, NULL, &work, &group, 0, NULL, &command->event);
    opencl_check(call, own, status, "launch a kernel");
    end_command(own, call->queue, command, false);
}

/* The opencl device's carries the lock that both use. */
static void pezy_at_fork(enum fork_stage stage)
{
    if (stage == IN_CHILD)
        pzcl.inherited = pzcl.count > 0;
}

static const struct gpu_driver pezy_gpu = {
    .platform = GW_PZCL,
    .limits = pezy_limits,
    .load_image = pezy_load_image,
    .compiler = opencl_compiler,
    .build = pezy_build,
    .load = opencl_load,
    .unload = opencl_unload,
    .find = pezy_find,
    .run = pezy_run,
};

static const struct driver pezy_driver = {OPENCL_CALLS, .api = acc_device_api_other, .gpu = &pezy_gpu,
                                          .count = pezy_count, .describe = pezy_describe, .start = pezy_start,
                                          .stop = pezy_stop, .at_fork = pezy_at_fork};
