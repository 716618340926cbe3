/* The nvidia device beside CUDA libraries, and across shutdown, fork and exit. */
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver.h"
#include "gpu/programs.h"

static int value;

static void add(int amount, int async)
{
    run(on_queue(gpu_region(ADD, GW_COPY, &value, sizeof value, 1, amount), async));
}

/* As a library on the CUDA runtime does, it uses the thread's context, and returns before it is done. */
static void library_increment(void *stream)
{
    struct directive *host_data = directive(GW_HOST_DATA);
    int item = OBJECT(host_data, GW_USE_DEVICE, value);
    __gangway_use_device(&host_data->site, host_data->words);
    open_driver();
    gw_word address = host_data->words[host_data->items[item].word + GW_BASE];
    EQUAL(launch(find_kernel("increment"), stream, 1, 1, (CUdeviceptr)address, 0), CUDA_SUCCESS);
}

static CUcontext thread_context(void)
{
    CUcontext context;
    OK(cuCtxGetCurrent(&context));
    return context;
}

TEST(a_library_on_the_default_stream, "ACC_DEVICE_NUM=1")
{
    acc_copyin(&value, sizeof value);
    add(10, acc_async_sync);
    CHECK(acc_get_cuda_stream(acc_async_sync) == NULL);
    library_increment(NULL);
    acc_copyout(&value, sizeof value);
    EQUAL(value, 11);
    CHECK(acc_get_current_cuda_context() == use_gpu(1));
    EQUAL((intptr_t)acc_get_current_cuda_device(), 1);
}

TEST(a_library_on_a_queues_stream, "")
{
    acc_copyin(&value, sizeof value);
    CHECK(acc_get_cuda_stream(1) && acc_get_cuda_stream(1) != acc_get_cuda_stream(2));
    library_increment(acc_get_cuda_stream(1));
    EQUAL(device_int(&value), 0);
    acc_wait_all();
    EQUAL(device_int(&value), 1);
    acc_update_self_async(&value, sizeof value, 1);
    OK(cuStreamSynchronize(acc_get_cuda_stream(1))); /* the library's own wait covers our download */
    EQUAL(value, 1);
}

static void *increment_on_a_thread(void *unused)
{
    library_increment(NULL);
    return unused;
}

TEST(a_library_follows_the_threads_device, "")
{
    pthread_t thread;
    acc_copyin(&value, sizeof value);
    acc_set_device_num(1, acc_device_nvidia);
    acc_copyin(&value, sizeof value);
    acc_set_device_num(0, acc_device_nvidia);
    library_increment(NULL);
    pthread_create(&thread, NULL, increment_on_a_thread, NULL);
    pthread_join(thread, NULL);
    EQUAL(device_int(&value), 2);
}

TEST(the_programs_own_context_is_put_back, "")
{
    CUcontext own = use_gpu(1), popped;
    add(1, acc_async_sync);
    add(2, 1);
    acc_wait(1);
    acc_shutdown(acc_device_nvidia);
    EQUAL(value, 3);
    OK(cuCtxPopCurrent(&popped));
    CHECK(popped == own && thread_context() == NULL);
}

TEST(shutdown_frees_what_is_ours_alone, "CUDA_DOUBLE_PINNED_MEGABYTES=4")
{
    size_t before, after, total;
    CUdeviceptr own;
    use_gpu(0);
    OK(cuMemAlloc(&own, 1));
    OK(cuMemGetInfo(&before, &total));
    for (int round = 0; round < 4; round++) {
        add(1, acc_async_sync);
        add(1, round);
        acc_shutdown(acc_device_nvidia);
    }
    EQUAL(value, 8);
    OK(cuMemGetInfo(&after, &total));
    EQUAL(after, before);
    OK(cuMemFree(own));
}

TEST(a_restart_after_the_context_has_died, "")
{
    add(1, 1);
    acc_shutdown(acc_device_nvidia);
    add(1, 1);
    acc_wait(1);
    EQUAL(value, 2);
}

TEST(a_device_reset_at_the_end, "")
{
    add(1, 1);
    acc_wait(1);
    open_driver();
    OK(cuDevicePrimaryCtxReset(0));
    EQUAL(value, 1);
}

static void shut_down_late(void)
{
    EQUAL(value, 1);
    acc_wait_all();
    acc_shutdown(acc_device_nvidia);
}

TEST(exit_finishes_queues_before_the_driver_ends, "")
{
    atexit(shut_down_late);
    add(1, 1);
    EQUAL(value, 0);
}

static int status_of_child(void (*body)(void))
{
    int status;
    if (fork() == 0) {
        body();
        exit(0);
    }
    wait(&status);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void add_one(void) { add(1, acc_async_sync); }
static void shut_down(void) { acc_shutdown(acc_device_nvidia); }

CASE(a_child_is_told_why, "", 0, "gangway: error: nvidia 0 cannot be used after fork, .*: fork before .*\\n")
{
    EQUAL(status_of_child(add_one), 0); /* CUDA has not started yet */
    add(1, 1);
    EQUAL(status_of_child(shut_down), 0);
    EQUAL(status_of_child(add_one), 1);
    add(1, acc_async_sync);
    EQUAL(value, 2);
}
