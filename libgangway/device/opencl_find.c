/* Loading the OpenCL library, and finding its devices. PZCL is a second library with the same calls. */

enum { AMD_VENDOR_ID = 0x1002 };

/* Kernels get addresses as integers, so each allocation needs a real one, and must be in the device's memory
 * although it is no argument of theirs. */
enum opencl_memory {
    /* Buffers whose addresses a kernel has reported. Nothing promises that they stay in place, so they serve
     * only processors and PZCL, whose memory is not paged out. */
    PLAIN_BUFFERS,
    ADDRESSED_BUFFERS, /* those of cl_ext_buffer_device_address */
    SHARED_VIRTUAL_MEMORY
};

/* A device that can run our kernels. */
struct opencl_unit {
    const struct opencl_library *library;
    cl_platform_id platform;
    cl_device_id id;
    char *name, *vendor, *driver;
    char *compiler;      /* all that a binary depends on, besides its source */
    const char *options; /* for that compiler */
    const char *lack;    /* a feature that it lacks and many kernels need, or null */
    bool is_gpu, is_cpu, is_radeon;
    enum opencl_memory memory;
    int rank; /* the lowest comes first */
};

static struct opencl_library {
    const char *name;
    const char *address_source; /* of the kernel gw_address, which stores its first argument in its second */
    size_t least_work, least_group;
    bool has_one_queue;         /* so all of a device's queues share it */
    struct opencl_api cl;
    bool searched;
    bool has_svm, has_addressed_buffers;
    bool inherited; /* it was loaded before this process forked, and so has lost its threads */
    const char *absence;
    struct opencl_unit *units;
    int count;
} opencl = {
    .name = "OpenCL",
    .address_source = "kernel void gw_address(global char *buffer, global ulong *result)\n"
                      "{ *result = (ulong)buffer; }\n",
    .least_work = 1,
    .least_group = 1,
};

/* Gives false if the library lacks a call of OpenCL 1.2. */
static bool bind_opencl(struct opencl_library *library, void *handle, const char *prefix)
{
    bool complete = true;
#define LOAD(result, name, ...) complete &= (library->cl.name = dlsym(handle, phrase("%s" #name, prefix).text)) != NULL;
    OPENCL_1_2_FUNCTIONS(LOAD)
    if (!library->has_one_queue)
        OPENCL_QUEUES_FUNCTIONS(LOAD)
    if (!complete)
        return false;
    OPENCL_SVM_FUNCTIONS(LOAD)
    library->has_svm = complete;
    OPENCL_ADDRESS_FUNCTIONS(LOAD)
    library->has_addressed_buffers = complete;
#undef LOAD
    return true;
}

/* A library that is already in the process comes first. That is how Oclgrind takes OpenCL's place. */
static bool load_opencl(void)
{
    void *handle = RTLD_DEFAULT;
    if (!dlsym(handle, "clGetPlatformIDs") && !(handle = dlopen("libOpenCL.so.1", RTLD_NOW)))
        opencl.absence = "libOpenCL.so.1 cannot be loaded; install the OpenCL driver for your device";
    else if (!bind_opencl(&opencl, handle, "cl"))
        opencl.absence = "libOpenCL.so.1 is older than OpenCL 1.2; install a newer one";
    return !opencl.absence;
}

/* Gives 0 for a property that the device does not know. */
static uint64_t opencl_number(const struct opencl_library *library, cl_device_id id, uint32_t property, size_t size)
{
    union {
        uint32_t narrow;
        uint64_t wide;
    } value;
    if (library->cl.GetDeviceInfo(id, property, size, &value, NULL) != OCL_SUCCESS)
        return 0;
    return size == sizeof value.narrow ? value.narrow : value.wide;
}

static char *opencl_text(const struct opencl_library *library, cl_device_id id, uint32_t property)
{
    size_t size = 0;
    library->cl.GetDeviceInfo(id, property, 0, NULL, &size);
    char *text = new_zeroed(size + 1, 1);
    library->cl.GetDeviceInfo(id, property, size, text, NULL);
    return text;
}

static bool has_extension(const struct opencl_library *library, cl_device_id id, const char *name)
{
    char *extensions = opencl_text(library, id, OCL_DEVICE_EXTENSIONS);
    bool found = strstr(extensions, name) != NULL;
    free(extensions);
    return found;
}

static const char *opencl_lack(const struct opencl_library *library, cl_device_id id)
{
    if (!has_extension(library, id, "cl_khr_fp64"))
        return "double precision";
    return has_extension(library, id, "cl_khr_int64_base_atomics") ? NULL : "64-bit atomics";
}

static enum opencl_memory opencl_memory(const struct opencl_library *library, cl_device_id id, int major_version)
{
    if (library->has_svm && major_version >= 2 &&
        (opencl_number(library, id, OCL_DEVICE_SVM_CAPABILITIES, 8) & OCL_DEVICE_SVM_COARSE_GRAIN_BUFFER))
        return SHARED_VIRTUAL_MEMORY;
    if (library->has_addressed_buffers && has_extension(library, id, "cl_ext_buffer_device_address"))
        return ADDRESSED_BUFFERS;
    return PLAIN_BUFFERS;
}

/* Gives the reason that a device is of no use at all, or null. */
static const char *opencl_obstacle(const struct opencl_library *library, cl_device_id id, int major, int minor)
{
    if (!opencl_number(library, id, OCL_DEVICE_AVAILABLE, 4))
        return "the OpenCL device is not available";
    if (10 * major + minor < 12)
        return "the OpenCL device is older than OpenCL 1.2; install a newer driver";
    if (!opencl_number(library, id, OCL_DEVICE_COMPILER_AVAILABLE, 4))
        return "the OpenCL device has no compiler";
    if (opencl_number(library, id, OCL_DEVICE_ADDRESS_BITS, 4) != 64)
        return "the OpenCL device does not have 64-bit addresses";
    bool is_processor = opencl_number(library, id, OCL_DEVICE_TYPE, 8) & OCL_DEVICE_TYPE_CPU;
    if (!is_processor && opencl_memory(library, id, major) == PLAIN_BUFFERS)
        return "the OpenCL device has neither SVM nor cl_ext_buffer_device_address, so it may move data that a "
               "kernel is using; install a newer driver";
    return NULL;
}

static struct opencl_unit named_opencl_unit(const struct opencl_library *library, cl_platform_id platform,
                                            cl_device_id id)
{
    return (struct opencl_unit){.library = library, .platform = platform, .id = id, .options = "",
                                .name = opencl_text(library, id, OCL_DEVICE_NAME),
                                .vendor = opencl_text(library, id, OCL_DEVICE_VENDOR),
                                .driver = opencl_text(library, id, OCL_DRIVER_VERSION)};
}

static void keep_opencl_unit(struct opencl_library *library, struct opencl_unit unit, const char *version)
{
    if (asprintf(&unit.compiler, "%s|%s|%s|%s|%s", unit.vendor, unit.name, version, unit.driver, unit.options) < 0)
        fail(NULL, acc_error_out_of_memory, "out of host memory");
    library->units = resize(library->units, library->count + 1, sizeof *library->units);
    int place = library->count++;
    for (; place > 0 && library->units[place - 1].rank > unit.rank; place--)
        library->units[place] = library->units[place - 1];
    library->units[place] = unit;
}

static void add_opencl_unit(struct opencl_library *library, cl_platform_id platform, cl_device_id id)
{
    char *version_text = opencl_text(library, id, OCL_DEVICE_VERSION);
    int major = 0, minor = 0;
    sscanf(version_text, "OpenCL %2d.%1d", &major, &minor);
    const char *obstacle = opencl_obstacle(library, id, major, minor);
    if (obstacle) {
        library->absence = obstacle;
        free(version_text);
        return;
    }

    struct opencl_unit unit = named_opencl_unit(library, platform, id);
    unit.lack = opencl_lack(library, id);
    uint64_t type = opencl_number(library, id, OCL_DEVICE_TYPE, 8);
    unit.is_cpu = type & OCL_DEVICE_TYPE_CPU;
    unit.is_gpu = (type & OCL_DEVICE_TYPE_GPU) && !unit.is_cpu; /* Oclgrind is both */
    unit.is_radeon = unit.is_gpu && opencl_number(library, id, OCL_DEVICE_VENDOR_ID, 4) == AMD_VENDOR_ID;
    unit.memory = opencl_memory(library, id, major);
    unit.rank = unit.is_gpu ? unit.lack != NULL : unit.is_cpu ? 3 : 2;
    unit.options = opencl_number(library, id, OCL_DEVICE_SINGLE_FP_CONFIG, 8) & OCL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT
                       ? "-cl-std=CL1.2 -w -cl-fp32-correctly-rounded-divide-sqrt"
                       : "-cl-std=CL1.2 -w";
    keep_opencl_unit(library, unit, version_text);
    free(version_text);
}

/* Offers `add` each device of these types, on every platform. */
static void find_opencl_units(struct opencl_library *library, uint64_t types,
                              void (*add)(struct opencl_library *, cl_platform_id, cl_device_id))
{
    uint32_t platform_count = 0;
    if (library->cl.GetPlatformIDs(0, NULL, &platform_count) != OCL_SUCCESS)
        return;
    cl_platform_id *platforms = new_zeroed(platform_count, sizeof *platforms);
    if (library->cl.GetPlatformIDs(platform_count, platforms, NULL) != OCL_SUCCESS)
        platform_count = 0;
    for (cl_platform_id *platform = platforms; platform < platforms + platform_count; platform++) {
        uint32_t count = 0;
        if (library->cl.GetDeviceIDs(*platform, types, 0, NULL, &count) != OCL_SUCCESS)
            continue;
        cl_device_id *ids = new_zeroed(count, sizeof *ids);
        if (library->cl.GetDeviceIDs(*platform, types, count, ids, NULL) == OCL_SUCCESS)
            for (uint32_t i = 0; i < count; i++)
                add(library, *platform, ids[i]);
        free(ids);
    }
    free(platforms);
}

/* Null if there is no such device. */
static const struct opencl_unit *opencl_unit(acc_device_t type, int number)
{
    for (int i = 0; i < opencl.count; i++)
        if ((type == acc_device_opencl || opencl.units[i].is_radeon) && number-- == 0)
            return &opencl.units[i];
    return NULL;
}

static int opencl_count(const char **absence)
{
    if (!opencl.searched && load_opencl()) {
        opencl.absence = "no OpenCL driver has a device; install the one for yours";
        find_opencl_units(&opencl, OCL_DEVICE_TYPE_CPU | OCL_DEVICE_TYPE_GPU | OCL_DEVICE_TYPE_ACCELERATOR,
                          add_opencl_unit);
    }
    opencl.searched = true;
    *absence = opencl.absence;
    return opencl.count;
}

static int radeon_count(const char **absence)
{
    int count = 0;
    if (opencl_count(absence) > 0)
        *absence = "no OpenCL device is an AMD GPU";
    while (opencl_unit(acc_device_radeon, count))
        count++;
    return count;
}

static void describe_opencl_unit(const struct opencl_unit *unit, struct device_facts *facts)
{
    snprintf(facts->name, sizeof facts->name, "%s", unit->name);
    facts->vendor = unit->vendor;
    facts->driver = unit->driver;
    facts->memory = opencl_number(unit->library, unit->id, OCL_DEVICE_GLOBAL_MEM_SIZE, 8);
    facts->is_processor = !unit->is_gpu;
    facts->lack = unit->lack;
}

static void opencl_describe(int number, struct device_facts *facts)
{
    describe_opencl_unit(opencl_unit(acc_device_opencl, number), facts);
}

static void radeon_describe(int number, struct device_facts *facts)
{
    describe_opencl_unit(opencl_unit(acc_device_radeon, number), facts);
}
