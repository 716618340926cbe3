/* Loading the OpenCL library, and finding its devices. */

enum { AMD_VENDOR_ID = 0x1002 };

/* A device that can run our kernels. */
struct opencl_unit {
    cl_platform_id platform;
    cl_device_id id;
    char *name, *vendor, *driver;
    char *compiler;      /* all that a binary depends on, besides its source */
    const char *options; /* for that compiler */
    const char *lack;    /* a feature that it lacks and many kernels need, or null */
    bool is_gpu, is_radeon, has_svm;
    int rank; /* the lowest comes first */
};

static struct opencl_api cl;

static struct {
    bool searched;
    bool has_svm;
    bool inherited; /* it was loaded before this process forked, and so has lost its threads */
    const char *absence;
    struct opencl_unit *units;
    int count;
} opencl;

/* A library that is already in the process comes first. That is how Oclgrind takes OpenCL's place. */
static bool load_opencl(void)
{
    void *library = RTLD_DEFAULT;
    if (!dlsym(library, "clGetPlatformIDs") && !(library = dlopen("libOpenCL.so.1", RTLD_NOW))) {
        opencl.absence = "libOpenCL.so.1 cannot be loaded; install the OpenCL driver for your device";
        return false;
    }
    bool complete = true;
#define LOAD(result, name, ...) complete &= (cl.name = dlsym(library, "cl" #name)) != NULL;
    OPENCL_1_2_FUNCTIONS(LOAD)
    if (!complete) {
        opencl.absence = "libOpenCL.so.1 is older than OpenCL 1.2; install a newer one";
        return false;
    }
    OPENCL_SVM_FUNCTIONS(LOAD)
#undef LOAD
    opencl.has_svm = complete;
    return true;
}

/* Gives 0 for a property that the device does not know. */
static uint64_t opencl_number(cl_device_id id, uint32_t property, size_t size)
{
    union {
        uint32_t narrow;
        uint64_t wide;
    } value;
    if (cl.GetDeviceInfo(id, property, size, &value, NULL) != OCL_SUCCESS)
        return 0;
    return size == sizeof value.narrow ? value.narrow : value.wide;
}

static char *opencl_text(cl_device_id id, uint32_t property)
{
    size_t size = 0;
    cl.GetDeviceInfo(id, property, 0, NULL, &size);
    char *text = new_zeroed(size + 1, 1);
    cl.GetDeviceInfo(id, property, size, text, NULL);
    return text;
}

/* Gives the reason that a device is of no use at all, or null. */
static const char *opencl_obstacle(cl_device_id id, int version)
{
    if (!opencl_number(id, OCL_DEVICE_AVAILABLE, 4))
        return "the OpenCL device is not available";
    if (version < 12)
        return "the OpenCL device is older than OpenCL 1.2; install a newer driver";
    if (!opencl_number(id, OCL_DEVICE_COMPILER_AVAILABLE, 4))
        return "the OpenCL device has no compiler";
    if (opencl_number(id, OCL_DEVICE_ADDRESS_BITS, 4) != 64)
        return "the OpenCL device does not have 64-bit addresses";
    return NULL;
}

static const char *opencl_lack(cl_device_id id)
{
    char *extensions = opencl_text(id, OCL_DEVICE_EXTENSIONS);
    const char *lack = !strstr(extensions, "cl_khr_fp64")                 ? "double precision"
                       : !strstr(extensions, "cl_khr_int64_base_atomics") ? "64-bit atomics"
                                                                          : NULL;
    free(extensions);
    return lack;
}

static void add_opencl_unit(cl_platform_id platform, cl_device_id id)
{
    char *version_text = opencl_text(id, OCL_DEVICE_VERSION);
    int major = 0, minor = 0;
    sscanf(version_text, "OpenCL %2d.%1d", &major, &minor);
    const char *obstacle = opencl_obstacle(id, 10 * major + minor);
    if (obstacle) {
        opencl.absence = obstacle;
        free(version_text);
        return;
    }

    struct opencl_unit unit = {.platform = platform, .id = id, .name = opencl_text(id, OCL_DEVICE_NAME),
                               .vendor = opencl_text(id, OCL_DEVICE_VENDOR),
                               .driver = opencl_text(id, OCL_DRIVER_VERSION), .lack = opencl_lack(id)};
    uint64_t type = opencl_number(id, OCL_DEVICE_TYPE, 8);
    unit.is_gpu = (type & OCL_DEVICE_TYPE_GPU) && !(type & OCL_DEVICE_TYPE_CPU); /* Oclgrind is both */
    unit.is_radeon = unit.is_gpu && opencl_number(id, OCL_DEVICE_VENDOR_ID, 4) == AMD_VENDOR_ID;
    unit.has_svm = opencl.has_svm && major >= 2 &&
                   (opencl_number(id, OCL_DEVICE_SVM_CAPABILITIES, 8) & OCL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    unit.rank = unit.is_gpu ? unit.lack != NULL : type & OCL_DEVICE_TYPE_CPU ? 3 : 2;
    unit.options = opencl_number(id, OCL_DEVICE_SINGLE_FP_CONFIG, 8) & OCL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT
                       ? "-cl-std=CL1.2 -w -cl-fp32-correctly-rounded-divide-sqrt"
                       : "-cl-std=CL1.2 -w";
    if (asprintf(&unit.compiler, "%s|%s|%s|%s|%s", unit.vendor, unit.name, version_text, unit.driver,
                 unit.options) < 0)
        fail(NULL, acc_error_out_of_memory, "out of host memory");
    free(version_text);

    opencl.units = resize(opencl.units, opencl.count + 1, sizeof *opencl.units);
    int place = opencl.count++;
    for (; place > 0 && opencl.units[place - 1].rank > unit.rank; place--)
        opencl.units[place] = opencl.units[place - 1];
    opencl.units[place] = unit;
}

static void add_opencl_platform(cl_platform_id platform)
{
    const uint64_t types = OCL_DEVICE_TYPE_CPU | OCL_DEVICE_TYPE_GPU | OCL_DEVICE_TYPE_ACCELERATOR;
    uint32_t count = 0;
    if (cl.GetDeviceIDs(platform, types, 0, NULL, &count) != OCL_SUCCESS)
        return;
    cl_device_id *ids = new_zeroed(count, sizeof *ids);
    if (cl.GetDeviceIDs(platform, types, count, ids, NULL) == OCL_SUCCESS)
        for (uint32_t i = 0; i < count; i++)
            add_opencl_unit(platform, ids[i]);
    free(ids);
}

static void find_opencl_units(void)
{
    if (opencl.searched)
        return;
    opencl.searched = true;
    if (!load_opencl())
        return;
    opencl.absence = "no OpenCL driver has a device; install the one for yours";
    uint32_t count = 0;
    if (cl.GetPlatformIDs(0, NULL, &count) != OCL_SUCCESS)
        return;
    cl_platform_id *platforms = new_zeroed(count, sizeof *platforms);
    if (cl.GetPlatformIDs(count, platforms, NULL) == OCL_SUCCESS)
        for (uint32_t i = 0; i < count; i++)
            add_opencl_platform(platforms[i]);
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
    find_opencl_units();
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
    facts->memory = opencl_number(unit->id, OCL_DEVICE_GLOBAL_MEM_SIZE, 8);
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
