/* The double gives CUDA's answers, and catches the faults that it claims to. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver.h"

enum { INTS = 1024, BYTES = INTS * sizeof(int), POISON = (int)0xe5e5e5e5 };
enum { INVALID_CONTEXT = 201, INVALID_HANDLE = 400, CONTEXT_IS_DESTROYED = 709, NOT_PERMITTED = 800 };

#define REVERSE "CUDA_DOUBLE_ORDER=reverse"
#define REFUSES(name, pattern) CASE(name, "", 0, "cuda double: \\w+: " pattern "\\n")

static int read_int(CUdeviceptr address)
{
    int value;
    OK(cuMemcpyDtoHAsync(&value, address, sizeof value, NULL));
    return value;
}

static CUdeviceptr zeros(void)
{
    CUdeviceptr address;
    OK(cuMemAlloc(&address, BYTES));
    OK(cuMemsetD8Async(address, 0, BYTES, NULL));
    OK(cuStreamSynchronize(NULL));
    return address;
}

static CUstream new_stream(unsigned flags)
{
    CUstream stream;
    OK(cuStreamCreate(&stream, flags));
    return stream;
}

static int answer(const char *name, unsigned blocks, unsigned threads)
{
    use_gpu(0);
    CUdeviceptr out = zeros();
    EQUAL(launch(find_kernel(name), NULL, blocks, threads, out, zeros()), CUDA_SUCCESS);
    return read_int(out);
}

#define ANSWERS(name, blocks, threads, forward, reverse)                                           \
    TEST(name, "") { EQUAL(answer(#name, blocks, threads), forward); }                             \
    TEST(name##_in_reverse, REVERSE) { EQUAL(answer(#name, blocks, threads), reverse); }

ANSWERS(sum_of_threads, 3, 1024, 3 * 1023 * 512, 3 * 1023 * 512)
ANSWERS(warp_operations, 2, 96, 0, 0)
ANSWERS(intrinsics, 1, 1, 0, 0)
ANSWERS(last_to_run, 3, 50, 149, 0)
ANSWERS(missing_barrier, 1, 64, 64, 1)
ANSWERS(stale_shared, 3, 1, 0, 0)
ANSWERS(idle_source, 1, 32, POISON, POISON)

TEST(any_signature_and_shape, "")
{
    use_gpu(0);
    char c = 1;
    struct { char small; double large[3]; } triple = {20, {0, 0, 300}};
    short s = 4000;
    float f = 50000;
    CUdeviceptr out = zeros();
    void *arguments[] = {&c, &triple, &s, &out, &f};
    OK(cuLaunchKernel(find_kernel("mixed"), 2, 3, 4, 5, 3, 2, 0, NULL, arguments, NULL));
    c = 9; /* arguments are read at the launch */
    for (int i = 0; i < INTS; i++)
        EQUAL(read_int(out + i * sizeof(int)), i < 720 ? 54321 : 0);
}

/* The fault shows at the wait, and at every call after it. */
static void expect_fault(const char *name, CUdeviceptr in, CUresult result)
{
    CUdeviceptr out = zeros();
    EQUAL(launch(find_kernel(name), NULL, 1, 64, out, in), CUDA_SUCCESS);
    EQUAL(cu.cuStreamSynchronize(NULL), result);
    EQUAL(cu.cuMemFree(out), result);
}

#define THREAD "in \\w+, thread \\(\\d+,0,0\\) of block \\(0,0,0\\) "
#define FAULTS(name, result, pattern)                                                              \
    REFUSES(name, THREAD pattern) { use_gpu(0), expect_fault(#name, zeros(), CUDA_ERROR_##result); }

FAULTS(two_barriers, LAUNCH_FAILED, "and others reach __syncthreads at different places")
FAULTS(two_shuffles, LAUNCH_FAILED, "and lane 0 reach a shuffle .* at different places")
FAULTS(partial_shuffle, LAUNCH_FAILED, "waits for ever: 32 threads are at __syncthreads, and 32 at a shuffle.*")
FAULTS(outside_mask, LAUNCH_FAILED, "is not in its own mask, 0xffff")
FAULTS(local_atomic, INVALID_ADDRESS_SPACE, "makes an atomic access to local memory")
FAULTS(odd_atomic, MISALIGNED_ADDRESS, "uses 4 bytes at the misaligned address .*")
FAULTS(odd_load, MISALIGNED_ADDRESS, "uses 8 bytes at the misaligned address .*")
FAULTS(overrun, ILLEGAL_ADDRESS, "writes 4 bytes .* outside every live allocation")
FAULTS(cached_shared, INVALID_ADDRESS_SPACE, "applies __ldg to local or shared memory")
FAULTS(cached_after_write, LAUNCH_FAILED, "applies __ldg to .*, which this kernel has changed")
FAULTS(foreign_local, ILLEGAL_ADDRESS, "reads 4 bytes .* another thread's memory")

REFUSES(kernel_reads_host_heap, THREAD "reads 4 bytes .* the host's .*")
{
    use_gpu(0);
    expect_fault("read_in", (uintptr_t)calloc(1, BYTES), CUDA_ERROR_ILLEGAL_ADDRESS);
}

REFUSES(kernel_reads_freed_memory, THREAD "reads 40 bytes .* outside every live allocation")
{
    use_gpu(0);
    CUdeviceptr freed = zeros();
    OK(cuMemFree(freed));
    expect_fault("copy_in", freed, CUDA_ERROR_ILLEGAL_ADDRESS);
}

REFUSES(kernel_reads_other_gpu, THREAD "reads 4 bytes .* another GPU's memory")
{
    use_gpu(1);
    CUdeviceptr other = zeros();
    use_gpu(0);
    expect_fault("read_in", other, CUDA_ERROR_ILLEGAL_ADDRESS);
}

TEST(cached_load_of_an_earlier_kernels_write, "")
{
    use_gpu(0);
    CUdeviceptr data = zeros();
    for (int round = 0; round < 2; round++)
        EQUAL(launch(find_kernel("cached_after_write"), NULL, 1, 1, 0, data), CUDA_SUCCESS);
    EQUAL(read_int(data), 2);
}

CASE(shapes_past_the_limits, "", 0, "(cuda double: .* outside the limits\\n){3}(cuda double: .* at most \\d+ threads.*\\n){2}")
{
    use_gpu(0);
    static const unsigned shapes[][6] = {{0, 1, 1, 1, 1, 1}, {1, 65536, 1, 1, 1, 1}, {1, 1, 1, 1, 1, 65}, {1, 1, 1, 64, 17, 1}};
    for (int i = 0; i < 4; i++) {
        const unsigned *s = shapes[i];
        EQUAL(cu.cuLaunchKernel(find_kernel("increment"), s[0], s[1], s[2], s[3], s[4], s[5], 0, NULL, NULL, NULL),
              CUDA_ERROR_INVALID_VALUE);
    }
    EQUAL(launch(find_kernel("bounded"), NULL, 1, 64, zeros(), 0), CUDA_SUCCESS);
    EQUAL(launch(find_kernel("bounded"), NULL, 1, 65, zeros(), 0), CUDA_ERROR_INVALID_VALUE);
}

REFUSES(no_context, "this thread has no current context")
{
    CUdeviceptr address;
    open_driver();
    EQUAL(cu.cuMemAlloc(&address, 1), INVALID_CONTEXT);
}

REFUSES(released_context, "the current context has been released")
{
    use_gpu(0);
    OK(cuDevicePrimaryCtxRelease(0));
    EQUAL(cu.cuStreamQuery(NULL), CONTEXT_IS_DESTROYED);
}

CASE(bad_streams, "", 0, "(cuda double: .* not a live stream of the current context\\n){2}")
{
    use_gpu(1);
    CUstream foreign = new_stream(0);
    use_gpu(0);
    CUstream destroyed = new_stream(0);
    OK(cuStreamDestroy(destroyed));
    EQUAL(cu.cuStreamQuery(foreign), INVALID_HANDLE);
    EQUAL(cu.cuStreamQuery(destroyed), INVALID_HANDLE);
}

REFUSES(free_under_a_queued_copy, "a queued copy uses .*, which has been freed")
{
    use_gpu(0);
    CUdeviceptr to = zeros(), from = zeros();
    OK(cuMemcpyAsync(to, from, BYTES, NULL));
    OK(cuMemFree(from));
    EQUAL(cu.cuStreamSynchronize(NULL), CUDA_ERROR_ILLEGAL_ADDRESS);
}

static void call_back_in(void *result) { *(CUresult *)result = cu.cuStreamQuery(NULL); }

REFUSES(call_from_a_host_function, "called from a host function")
{
    CUresult result = 0;
    use_gpu(0);
    OK(cuLaunchHostFunc(NULL, call_back_in, &result));
    OK(cuStreamSynchronize(NULL));
    EQUAL(result, NOT_PERMITTED);
}

static void leave_quietly(int signal) { _exit(signal); }

static void touch_device_memory(void)
{
    CUdeviceptr address;
    use_gpu(0);
    OK(cuMemAlloc(&address, BYTES));
    EQUAL(read_int(address), POISON);
    signal(SIGSEGV, leave_quietly);
    exit(*(volatile char *)address & 0);
}

CASE(host_reads_device_memory, "", SIGSEGV, "") { touch_device_memory(); }
CASE(host_reads_device_memory_without_keys, "CUDA_DOUBLE_KEYS=0", SIGSEGV, "") { touch_device_memory(); }
TEST(kernels_without_keys, "CUDA_DOUBLE_KEYS=0") { EQUAL(answer("increment", 1, 1), 1); }

TEST(work_waits_until_it_must_run, "")
{
    use_gpu(0);
    CUstream first = new_stream(CU_STREAM_NON_BLOCKING), second = new_stream(CU_STREAM_NON_BLOCKING);
    CUdeviceptr data = zeros();
    CUfunction increment = find_kernel("increment");
    CUevent start, end;
    float milliseconds = -1;
    OK(cuEventCreate(&start, 0));
    OK(cuEventCreate(&end, 0));
    OK(cuEventRecord(start, first));
    launch(increment, first, 1, 1, data, 0);
    OK(cuEventRecord(end, first));
    launch(increment, first, 1, 1, data, 0);
    OK(cuStreamWaitEvent(second, end, 0));
    EQUAL(read_int(data), 0);
    EQUAL(cu.cuEventElapsedTime(&milliseconds, start, end), CUDA_ERROR_NOT_READY);
    OK(cuStreamSynchronize(second));
    EQUAL(read_int(data), 1);
    OK(cuEventElapsedTime(&milliseconds, start, end));
    CHECK(milliseconds >= 0);
    EQUAL(cu.cuStreamQuery(first), CUDA_ERROR_NOT_READY);
    OK(cuStreamQuery(first)); /* polling must end */
    EQUAL(read_int(data), 2);
    launch(increment, new_stream(0), 1, 1, data, 0); /* the default stream waits for a blocking one */
    EQUAL(read_int(data), 3);
}

TEST(pinned_memory_is_used_late_and_pageable_at_once, "")
{
    use_gpu(0);
    CUdeviceptr data = zeros();
    int pageable = 1, *pinned;
    OK(cuMemHostAlloc((void **)&pinned, 2 * sizeof(int), 0));
    pinned[0] = 1;
    OK(cuMemcpyHtoDAsync(data, &pageable, sizeof(int), NULL));
    OK(cuMemcpyHtoDAsync(data + sizeof(int), pinned, sizeof(int), NULL));
    OK(cuMemcpyDtoHAsync(pinned + 1, data, sizeof(int), NULL));
    pageable = pinned[0] = 2;
    EQUAL(pinned[1], POISON);
    EQUAL(read_int(data + sizeof(int)), 2);
    EQUAL(pinned[1], 1);
}

TEST(a_child_cannot_use_it, "")
{
    int status;
    use_gpu(0);
    if (fork() == 0)
        _exit(cu.cuStreamQuery(NULL));
    wait(&status);
    EQUAL(WEXITSTATUS(status), CUDA_ERROR_NOT_INITIALIZED);
}
