/* Cases for nvidia alone, which need two devices. */
#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

#include "programs.h"

void *dlopen(const char *name, int flags)
{
    bool hidden = getenv("HIDE_NVRTC") && name && strstr(name, "libnvrtc");
    return ((__typeof__(&dlopen))dlsym(RTLD_NEXT, "dlopen"))(hidden ? "/no/compiler" : name, flags);
}

/* The machine's own GPUs stay out of the choice. */
int access(const char *path, int mode)
{
    return strncmp(path, "/dev/", 5) == 0 ? -1 : ((__typeof__(&access))dlsym(RTLD_NEXT, "access"))(path, mode);
}

TEST(nvidia_is_the_default, "ACC_DEVICE_TYPE= ACC_DEVICE_NUM=1")
{
    EQUAL(acc_get_device_type(), acc_device_nvidia);
    EQUAL(acc_get_num_devices(acc_device_not_host), 2);
    EQUAL((intptr_t)acc_get_current_cuda_device(), 1);
    acc_set_device_type(acc_device_host);
    acc_set_device_type(acc_device_not_host);
    EQUAL(acc_get_device_type(), acc_device_nvidia);
}

TEST(a_file_without_cuda_code_keeps_it_from_being_so, "ACC_DEVICE_TYPE=")
{
    __gangway_narrow(1 << GW_OPENCL);
    EQUAL(acc_get_device_type(), acc_device_host);
    EQUAL(acc_get_num_devices(acc_device_nvidia), 2);
}

CASE(a_gpu_with_no_compiler_is_reported_once, "ACC_DEVICE_TYPE= HIDE_NVRTC=1", 0,
     "gangway: warning: using host, because the NVIDIA GPU needs NVRTC, .* set CUDA_HOME .*\\n")
{
    EQUAL(acc_get_device_type(), acc_device_host);
    EQUAL(acc_get_num_devices(acc_device_not_host), 0);
}

FAILS(asking_for_it_stops_at_the_first_region, "HIDE_NVRTC=1", AT "the NVIDIA GPU needs NVRTC, .*")
{
    int a = 0;
    run(gpu_region(ADD, GW_COPY, &a, sizeof a, 1, 1));
}

static void *library_context(void)
{
    int (*get)(void **) = dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuCtxGetCurrent");
    void *context;
    EQUAL(get(&context), 0);
    return context;
}

static int shared;

static void *context_with_a_device_pointer(void *unused)
{
    (void)unused;
    CHECK(!library_context() && acc_deviceptr(&shared));
    return library_context();
}

TEST(cuda_libraries_see_the_current_device, "")
{
    acc_copyin(&shared, sizeof shared);
    void *first = acc_get_current_cuda_context();
    acc_set_device_num(1, acc_device_nvidia);
    void *second = acc_get_current_cuda_context();
    CHECK(second != first && library_context() == second);
    acc_set_device_num(0, acc_device_nvidia);
    CHECK(library_context() == first);

    pthread_t other;
    void *seen;
    CHECK(pthread_create(&other, NULL, context_with_a_device_pointer, NULL) == 0 && pthread_join(other, &seen) == 0);
    CHECK(seen == first);
}
