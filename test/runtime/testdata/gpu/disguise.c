/* Cases that stand between the runtime and PoCL, to watch its calls and to pass PoCL's second device off
 * as a GPU. The runtime prefers OpenCL functions that the program already has. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <dlfcn.h>
#include <fenv.h>
#include <stdio.h>
#include <unistd.h>

#include "programs.h"

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static int cuda_loads, opencl_searches, svm_allocations, svm_copies, builds;
static size_t svm_offered, buffers_made, buffers_offered;

/* Of cl_ext_buffer_device_address. */
enum { PRIVATE_ADDRESS = 0x5000, DEVICE_ADDRESS = 0x5001, DEVICE_POINTERS = 0x5002 };

/* DISGUISE is a list of words. */
static bool disguised(const char *word)
{
    return getenv("DISGUISE") && strstr(getenv("DISGUISE"), word);
}

void *dlopen(const char *name, int flags)
{
    bool cuda = name && strstr(name, "libcuda");
    cuda_loads += cuda;
    return REAL(dlopen)(cuda ? "/no/driver" : name, flags);
}

int access(const char *path, int mode)
{
    return strncmp(path, "/dev/", 5) != 0 ? REAL(access)(path, mode) : disguised("node") ? 0 : -1;
}

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    opencl_searches++;
    CHECK(fegetexcept() == 0);
    return REAL(clGetPlatformIDs)(room, platforms, count);
}

cl_int clGetDeviceInfo(cl_device_id id, cl_device_info property, size_t room, void *value, size_t *size)
{
    static cl_device_id first;
    first = first ? first : id;
    cl_int status = REAL(clGetDeviceInfo)(id, property, room, value, size);
    if (id == first || !value)
        return status;
    if (property == CL_DEVICE_TYPE && disguised("gpu"))
        *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
    if (property == CL_DEVICE_VENDOR_ID)
        *(cl_uint *)value = disguised("amd") ? 0x1002 : 1;
    if (property == CL_DEVICE_NAME)
        snprintf(value, room, "Second");
    if (property == CL_DEVICE_EXTENSIONS && (disguised("single") || disguised("narrow")))
        snprintf(value, room, disguised("single") ? "cl_khr_int64_base_atomics" : "cl_khr_fp64");
    if (property == CL_DEVICE_EXTENSIONS && disguised("addressed"))
        snprintf(value, room, "cl_khr_fp64 cl_khr_int64_base_atomics cl_ext_buffer_device_address");
    if (property == CL_DEVICE_SVM_CAPABILITIES && disguised("buffers"))
        *(cl_device_svm_capabilities *)value = 0;
    if (property == CL_DEVICE_VERSION && disguised("old"))
        snprintf(value, room, "OpenCL 1.1 ");
    if (property == CL_DEVICE_MAX_MEM_ALLOC_SIZE && disguised("small"))
        *(cl_ulong *)value = 1100000;
    return status;
}

void *clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t bytes, cl_uint alignment)
{
    svm_allocations++;
    return REAL(clSVMAlloc)(context, flags, bytes, alignment);
}

cl_int clEnqueueSVMMemcpy(cl_command_queue queue, cl_bool blocks, void *to, const void *from, size_t bytes,
                          cl_uint count, const cl_event *waits, cl_event *event)
{
    svm_copies++;
    return REAL(clEnqueueSVMMemcpy)(queue, blocks, to, from, bytes, count, waits, event);
}

cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info property, size_t size, const void *value)
{
    if (property == DEVICE_POINTERS) {
        buffers_offered = size / sizeof(void *);
        return CL_SUCCESS;
    }
    svm_offered += size / sizeof(void *);
    return REAL(clSetKernelExecInfo)(kernel, property, size, value);
}

/* PoCL's kernels see a buffer on the host's memory at the host's address. */
cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags,
                                    size_t bytes, void *host, cl_int *status)
{
    buffers_made++;
    CHECK(!host && properties[0] == PRIVATE_ADDRESS && properties[1] == CL_TRUE && properties[2] == 0);
    return clCreateBuffer(context, flags | CL_MEM_USE_HOST_PTR, bytes, aligned_alloc(4096, (bytes | 4095) + 1), status);
}

cl_int clGetMemObjectInfo(cl_mem buffer, cl_mem_info property, size_t room, void *value, size_t *size)
{
    return REAL(clGetMemObjectInfo)(buffer, property == DEVICE_ADDRESS ? CL_MEM_HOST_PTR : property, room, value, size);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **parts, const size_t *sizes,
                                     cl_int *status)
{
    builds++;
    CHECK(fegetexcept() == 0);
    return REAL(clCreateProgramWithSource)(context, count, parts, sizes, status);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id *ids, const size_t *sizes,
                                     const unsigned char **binaries, cl_int *each, cl_int *status)
{
    return disguised("refusing") ? NULL : REAL(clCreateProgramWithBinary)(context, count, ids, sizes, binaries, each, status);
}

#define UNASKED "ACC_DEVICE_TYPE= "
#define OPENCL "ACC_DEVICE_TYPE=opencl "

static int a;

static void add_one(void)
{
    int before = a;
    run(gpu_region(ADD, GW_COPY, &a, sizeof a, 1, 1));
    EQUAL(a, before + 1);
}

static void use_the_host(void)
{
    struct directive *d = increment(0, 1);
    run_increment(d, OBJECT(d, GW_COPY, a));
    EQUAL(a, 1);
    acc_set_device_num(0, acc_device_none);
    run(directive(GW_SHUTDOWN));
    EQUAL(acc_get_device_type(), acc_device_host);
}

TEST(a_run_on_the_host_loads_nothing, "ACC_DEVICE_TYPE=host DISGUISE=node,gpu")
{
    use_the_host();
    EQUAL(cuda_loads + opencl_searches, 0);
    EQUAL(acc_get_num_devices(acc_device_not_host), 1);
    CHECK(cuda_loads == 1 && opencl_searches > 0);
}

TEST(nor_does_a_program_that_chooses_the_host, UNASKED "DISGUISE=node,gpu")
{
    acc_set_device_type(acc_device_host);
    use_the_host();
    EQUAL(cuda_loads + opencl_searches, 0);
}

TEST(opencl_is_not_loaded_where_no_gpu_shows, UNASKED)
{
    use_the_host();
    CHECK(cuda_loads == 1 && opencl_searches == 0);
}

TEST(an_opencl_processor_is_used_only_when_asked_for, UNASKED "DISGUISE=node")
{
    use_the_host();
    EQUAL(acc_get_num_devices(acc_device_opencl), 2);
    EQUAL(acc_get_num_devices(acc_device_not_host), 0);
    EQUAL(acc_get_num_devices(acc_device_radeon), 0);
    acc_set_device_type(acc_device_opencl);
    EQUAL(acc_get_num_devices(acc_device_not_host), 2);
}

TEST(an_opencl_gpu_comes_first_and_is_the_default, UNASKED "DISGUISE=node,gpu")
{
    EQUAL(acc_get_device_type(), acc_device_opencl);
    CHECK(strcmp(acc_get_property_string(0, acc_device_current, acc_property_name), "Second") == 0);
    EQUAL(acc_get_num_devices(acc_device_not_host), 1);
    EQUAL(acc_get_num_devices(acc_device_radeon), 0);
}

TEST(an_amd_gpu_is_radeon, UNASKED "DISGUISE=node,gpu,amd")
{
    __gangway_narrow(1 << GW_OPENCL);
    EQUAL(acc_get_device_type(), acc_device_radeon);
    CHECK(acc_get_num_devices(acc_device_radeon) == 1 && cuda_loads == 0);
    add_one();
}

TEST(files_for_different_platforms_leave_the_host, UNASKED "DISGUISE=node,gpu")
{
    __gangway_narrow(1 << GW_OPENCL);
    __gangway_narrow(1 << GW_CUDA);
    use_the_host();
    EQUAL(acc_get_num_devices(acc_device_not_host), 0);
    EQUAL(cuda_loads + opencl_searches, 0);
}

TEST(a_number_for_every_type_reaches_those_found_later, DISCRETE "GANGWAY_DISCRETE_DEVICES=3 DISGUISE=gpu,amd")
{
    acc_set_device_num(1, acc_device_none);
    EQUAL(opencl_searches, 0);
    EQUAL(acc_get_device_num(acc_device_opencl), 1);
    EQUAL(acc_get_device_num(acc_device_radeon), 0);
}

TEST(a_device_older_than_1_2_is_left_out, "DISGUISE=old")
{
    EQUAL(acc_get_num_devices(acc_device_opencl), 1);
}

CASE(a_gpu_without_doubles_is_not_the_default, UNASKED "DISGUISE=node,gpu,single", 0,
     "gangway: warning: using host, because Second lacks double precision: set ACC_DEVICE_TYPE to opencl .*\\n")
{
    use_the_host();
}

CASE(what_a_device_lacks_is_said_plainly, OPENCL "DISGUISE=gpu,narrow", 1,
     "(?:.* generated.\\n)?gangway: " AT "opencl 0 \\(Second\\) lacks 64-bit atomics, .*\\n  choose another .*\\n")
{
    programs()->user.kernels = "#error";
    add_one();
}

TEST(the_largest_allocation_can_be_had, OPENCL "DISGUISE=gpu,small")
{
    void *largest = acc_malloc(1100000);
    CHECK(largest && !acc_malloc(1100001));
    acc_free(largest);
    CHECK(!acc_malloc(1100001));
}

TEST(a_repeated_region_allocates_and_copies_nothing, OPENCL)
{
    acc_copyin(&library_variable, sizeof library_variable);
    acc_copyin(&a, sizeof a);
    programs()->kernels[CALL].needs.stack = 64;
    programs()->kernels[CALL].needs.flags = GW_USES_LOCK;
    struct directive *d = gpu_region(CALL, GW_PRESENT, &a, sizeof a, 1, 0);
    run(d);
    svm_allocations = svm_copies = svm_offered = 0;
    run(d);
    run(d);
    CHECK(svm_allocations == 0 && svm_copies == 0 && svm_offered == 0);
    EQUAL(device_int(&a), 125);
}

TEST(a_kernel_may_follow_any_address, OPENCL)
{
    add_one();
    svm_offered = 0;
    CHECK(acc_malloc(1000) && acc_malloc(1000));
    add_one();
    EQUAL(svm_offered, svm_allocations);
}

TEST(a_gpu_without_svm_is_told_of_every_buffer, OPENCL "DISGUISE=gpu,buffers,addressed")
{
    CHECK(acc_malloc(1000) && acc_malloc(1000));
    add_one();
    CHECK(buffers_made >= 3 && buffers_offered == buffers_made);
    EQUAL(svm_allocations, 0);
}

TEST(a_gpu_that_may_move_its_buffers_is_left_out, "DISGUISE=gpu,buffers")
{
    EQUAL(acc_get_num_devices(acc_device_opencl), 1);
}

TEST(the_driver_starts_and_compiles_with_traps_held, OPENCL)
{
    const int traps = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW;
    setenv("GANGWAY_CACHE", getenv("SCRATCH"), 1);
    feenableexcept(traps);
    feclearexcept(FE_ALL_EXCEPT);
    add_one();
    CHECK(builds == 1 && fegetexcept() == traps && !fetestexcept(traps | FE_UNDERFLOW));
}

static int builds_after_a_restart(void)
{
    acc_shutdown(acc_device_current);
    add_one();
    return builds;
}

TEST(a_binary_is_compiled_once_for_its_source_and_flags, OPENCL)
{
    setenv("GANGWAY_CACHE", getenv("SCRATCH"), 1);
    EQUAL(builds_after_a_restart(), 1);
    EQUAL(builds_after_a_restart(), 1);
    setenv("DISGUISE", "refusing", 1);
    EQUAL(builds_after_a_restart(), 2);
    unsetenv("DISGUISE");
    programs()->user.flags = GW_NO_CONTRACTION;
    EQUAL(builds_after_a_restart(), 3);
    programs()->import.routine = NULL;
    EQUAL(builds_after_a_restart(), 4);
}
