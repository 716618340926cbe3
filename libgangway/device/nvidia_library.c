/* Loading NVIDIA's driver, listing its GPUs, and saying why one cannot be used. */

#include "cuda_api.h"

static struct {
#define X(name, suffix, parameters) CUresult(*name) parameters;
    CUDA_FUNCTIONS(X)
#undef X
    /* Newer headers rename this one, but every driver has it by its first name. */
    CUresult (*cuEventElapsedTime)(float *, CUevent, CUevent);
    int version, count;
    bool started;   /* cuInit has been called */
    bool inherited; /* by a parent process, so this one can never use CUDA */
    bool broken;    /* there is probably a GPU, but `absence` keeps it out of reach */
    struct phrase absence;
    char name[32];
} cuda;

static struct phrase say_cuda_error(CUresult result)
{
    const char *name = NULL, *text = NULL;
    if (cuda.cuGetErrorName(result, &name) || cuda.cuGetErrorString(result, &text))
        return phrase("CUDA error %u", result);
    return phrase("%s (%s)", text, name);
}

static struct phrase say_cuda_version(int version)
{
    return phrase("%d.%d", version / 1000, version % 1000 / 10);
}

static const char *cure_for_cuda_start(CUresult result)
{
    switch (result) {
    case CUDA_ERROR_SYSTEM_DRIVER_MISMATCH:
        return "libcuda.so.1 and the kernel module differ in version, so reboot if the driver was "
               "just updated, or else take the stray copy off LD_LIBRARY_PATH";
    case CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE:
        return "reboot if the driver was just updated, or else take CUDA's compat directory off "
               "LD_LIBRARY_PATH";
    case CUDA_ERROR_SYSTEM_NOT_READY:
        return "start the nvidia-fabricmanager service";
    case CUDA_ERROR_INVALID_DEVICE:
        return "correct CUDA_VISIBLE_DEVICES";
    case CUDA_ERROR_OUT_OF_MEMORY:
        return "raise 'ulimit -v', or under AddressSanitizer set ASAN_OPTIONS=protect_shadow_gap=0";
    case CUDA_ERROR_NOT_INITIALIZED:
        return "if a parent process used CUDA, fork before that";
    case CUDA_ERROR_OPERATING_SYSTEM:
        return "give this user or container access to /dev/nvidia*";
    default:
        return "check that nvidia-smi works, and that the nvidia_uvm module is loaded";
    }
}

/* Gives the first symbol that the library lacks, if any. */
static const char *bind_cuda(void *library)
{
#define X(name, suffix, parameters)                                                                \
    if (!(cuda.name = (CUresult(*) parameters)dlsym(library, #name suffix)))                       \
        return #name suffix;
    CUDA_FUNCTIONS(X)
    X(cuEventElapsedTime, "", (float *, CUevent, CUevent))
#undef X
    return NULL;
}

/* The result is the reason, should there be no devices. */
static struct phrase start_cuda(void)
{
    void *library = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        return phrase("no NVIDIA driver was found (%s)", dlerror());
    const char *missing = bind_cuda(library);
    if (missing) {
        cuda.broken = true;
        return phrase("the NVIDIA driver is too old, since it lacks %s: install one for CUDA 11 or later",
                      missing);
    }
    cuda.started = true;
    CUresult result = cuda.cuInit(0);
    if (!result)
        result = cuda.cuDriverGetVersion(&cuda.version);
    if (!result)
        result = cuda.cuDeviceGetCount(&cuda.count);
    if (result == CUDA_ERROR_STUB_LIBRARY)
        return phrase("libcuda.so.1 is the toolkit's stub: take its directory off LD_LIBRARY_PATH");
    if (result && result != CUDA_ERROR_NO_DEVICE) {
        cuda.broken = true;
        return phrase("the NVIDIA driver does not start: %s; %s", say_cuda_error(result).text,
                      cure_for_cuda_start(result));
    }
    snprintf(cuda.name, sizeof cuda.name, "CUDA %.16s", say_cuda_version(cuda.version).text);
    return phrase("the NVIDIA driver finds no GPU%s",
                  getenv("CUDA_VISIBLE_DEVICES") ? " that CUDA_VISIBLE_DEVICES allows" : "");
}

static int nvidia_count(const char **absence)
{
    cuda.absence = start_cuda();
    if (cuda.count == 0)
        *absence = cuda.absence.text;
    return cuda.count;
}

static void check_cuda_query(CUresult result, int number)
{
    if (result)
        fail(NULL, acc_error_device_init, "the driver cannot describe nvidia %d: %s", number,
             say_cuda_error(result).text);
}

static CUdevice cuda_handle(int number)
{
    CUdevice handle = 0;
    check_cuda_query(cuda.cuDeviceGet(&handle, number), number);
    return handle;
}

static int cuda_attribute(int number, unsigned attribute)
{
    int value = 0;
    check_cuda_query(cuda.cuDeviceGetAttribute(&value, attribute, cuda_handle(number)), number);
    return value;
}

static int cuda_architecture(int number)
{
    return 10 * cuda_attribute(number, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
           cuda_attribute(number, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
}

static void nvidia_describe(int number, struct device_facts *facts)
{
    check_cuda_query(cuda.cuDeviceGetName(facts->name, sizeof facts->name, cuda_handle(number)), number);
    check_cuda_query(cuda.cuDeviceTotalMem(&facts->memory, cuda_handle(number)), number);
    facts->vendor = "NVIDIA";
    facts->driver = cuda.name;
}

/* For a choice that does not fit. */
static struct phrase say_nvrtc_cure(const struct nvrtc_choice *choice)
{
    struct phrase found = say_cuda_version(choice->library.version);
    struct phrase driver = say_cuda_version(choice->driver);
    if (choice->fit == NVRTC_NEWER_THAN_DRIVER)
        return phrase("NVRTC %s is too new for the NVIDIA driver, which supports CUDA %s: update the "
                      "driver, or set CUDA_HOME to a toolkit no later than that",
                      found.text, driver.text);
    if (choice->fit == NVRTC_LACKS_ARCHITECTURE)
        return phrase("NVRTC %s no longer supports this GPU (sm_%d): set CUDA_HOME to a toolkit for CUDA %s",
                      found.text, choice->architecture, choice->architecture >= 50 ? "12" : "11");
    return phrase("the NVIDIA GPU needs NVRTC, which was not found: install the CUDA toolkit or its "
                  "cuda-nvrtc package, no later than %s, and set CUDA_HOME to it",
                  driver.text);
}

/* Says what stands in the way of a GPU that is present, and the cure; or gives null. It follows
 * nvidia_count. Where that found devices, only programs that bring their own images can use them. */
static const char *nvidia_obstacle(void)
{
    if (cuda.count == 0 || cuda.inherited)
        return cuda.broken ? cuda.absence.text : NULL;
    struct nvrtc_choice choice;
    for (int number = 0; number < cuda.count; number++) {
        choose_nvrtc(&choice, cuda_architecture(number), cuda.version);
        if (choice.fit == NVRTC_FITS)
            return NULL;
    }
    cuda.absence = say_nvrtc_cure(&choice);
    return cuda.absence.text;
}
