/* The nvidia device's transfers and queues. The double runs no work before it must. */
#include <pthread.h>

#include "driver.h"
#include "gpu/programs.h"

enum { MEGABYTE = 1 << 20 };

static unsigned char *pattern(size_t bytes, int seed)
{
    unsigned char *data = malloc(bytes);
    for (size_t i = 0; i < bytes; i++)
        data[i] = (unsigned char)(i % 251 + seed);
    return data;
}

static void round_trip(size_t bytes, int async)
{
    unsigned char *sent = pattern(bytes, async), *expected = pattern(bytes, async), *received = calloc(bytes + 1, 1);
    void *device = acc_malloc(bytes);
    acc_memcpy_to_device_async(device, sent, bytes, async);
    memset(sent, 0, bytes);
    acc_memcpy_from_device_async(received, device, bytes, async);
    acc_wait(async);
    CHECK(memcmp(received, expected, bytes) == 0 && received[bytes] == 0);
    acc_free(device);
    free(sent);
    free(expected);
    free(received);
}

static void round_trips(int async)
{
    static const size_t sizes[] = {1, 65, MEGABYTE - 1, MEGABYTE, MEGABYTE + 1, 2 * MEGABYTE, 2 * MEGABYTE + 1, 7 * MEGABYTE + 3};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        round_trip(sizes[i], async);
}

TEST(synchronous_transfers, "") { round_trips(acc_async_sync); }
TEST(queued_transfers, "") { round_trips(3); }

TEST(queued_transfers_with_little_to_pin, "CUDA_DOUBLE_PINNED_MEGABYTES=4")
{
    round_trips(3);
    round_trips(4);
    round_trips(acc_async_sync);
}

TEST(more_queues_than_can_be_pinned_for, "CUDA_DOUBLE_PINNED_MEGABYTES=4")
{
    for (int async = 0; async < 8; async++)
        round_trip(100, async);
}

FAILS(nothing_to_pin, "CUDA_DOUBLE_PINNED_MEGABYTES=0", "error: cannot pin host memory on nvidia 0: .*OUT_OF_MEMORY.*")
{
    round_trip(1, 1);
}

static void *transfer_on_a_thread(void *async)
{
    round_trips((int)(intptr_t)async);
    return NULL;
}

TEST(transfers_from_many_threads, "")
{
    pthread_t threads[4];
    for (intptr_t i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, transfer_on_a_thread, (void *)(i < 2 ? acc_async_sync : i));
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
}

/* Chunk k + 2 waits only for chunk k, and chunk k + 1 is on its way meanwhile. */
CASE(chunks_overlap, "CUDA_DOUBLE_TRACE=1", 0,
     "(?s:.*)cuMemcpyHtoDAsync_v2\\ncuEventRecord\\n(cuMemHostAlloc\\ncuEventCreate\\n)?cuMemcpyHtoDAsync_v2\\n"
     "cuEventSynchronize\\ncuMemcpyHtoDAsync_v2\\ncuStreamSynchronize\\n(?s:.*)"
     "cuMemcpyDtoHAsync_v2\\n(cuEventRecord\\ncuMemcpyDtoHAsync_v2\\ncuEventSynchronize\\n){2}cuStreamSynchronize\\n(?s:.*)")
{
    round_trip(3 * MEGABYTE, acc_async_sync);
}

CASE(the_programs_pinned_memory_is_not_staged, "CUDA_DOUBLE_TRACE=1", 0,
     "(?s:.*)cuPointerGetAttributes\\ncuMemcpyHtoDAsync_v2\\ncuStreamSynchronize\\n"
     "cuCtxGetCurrent\\ncuPointerGetAttributes\\ncuMemcpyDtoHAsync_v2\\ncuStreamSynchronize\\n")
{
    enum { BYTES = 3 * MEGABYTE };
    char *pinned, *device = acc_malloc(BYTES);
    open_driver();
    OK(cuMemHostAlloc((void **)&pinned, 2 * BYTES, 0));
    memset(pinned, 7, BYTES);
    acc_memcpy_to_device(device, pinned, BYTES);
    acc_memcpy_from_device(pinned + BYTES, device, BYTES);
    EQUAL(pinned[2 * BYTES - 1], 7);
}

/* cuDeviceGetCount marks the part of the trace that matters. */
CASE(small_uploads_and_launches_neither_wait_nor_allocate, "CUDA_DOUBLE_TRACE=1", 0,
     "(?s:.*)cuDeviceGetCount\\n(cuCtxGetCurrent\\ncuMemcpyHtoDAsync_v2\\ncuCtxGetCurrent\\ncuLaunchKernel\\n){100}"
     "cuDeviceGetCount\\n(?s:.*)")
{
    int value = 0, count;
    open_driver();
    acc_create(&value, sizeof value);
    for (int round = 0; round <= 100; round++) {
        if (round == 1)
            cu.cuDeviceGetCount(&count);
        value = round;
        acc_update_device_async(&value, sizeof value, 1);
        run(on_queue(gpu_region(ADD, GW_PRESENT, &value, sizeof value, 1, 5), 1));
    }
    cu.cuDeviceGetCount(&count);
    acc_wait(1);
    EQUAL(device_int(&value), 105);
}

TEST(a_queued_download_leaves_the_host_free, "")
{
    int value = 1, other = 0;
    acc_copyin(&value, sizeof value);
    run(on_queue(gpu_region(ADD, GW_PRESENT, &value, sizeof value, 1, 1), 1));
    acc_update_self_async(&value, sizeof value, 1);
    run(gpu_region(ADD, GW_COPY, &other, sizeof other, 1, 1)); /* synchronous work does not wait for it */
    CHECK(value == 1 && other == 1 && !acc_async_test(1));
    while (!acc_async_test(1))
        continue;
    EQUAL(value, 2);
}

TEST(a_queue_waits_for_another, "")
{
    int value = 1;
    acc_copyin(&value, sizeof value);
    run(on_queue(gpu_region(ADD, GW_PRESENT, &value, sizeof value, 1, 1), 1));
    acc_wait_async(1, 2);
    acc_update_self_async(&value, sizeof value, 2);
    EQUAL(value, 1);
    acc_wait(2);
    EQUAL(value, 2);
}

TEST(an_upload_reads_what_a_download_from_another_gpu_will_write, "")
{
    enum { COUNT = MEGABYTE };
    int *data = calloc(COUNT, sizeof *data);
    acc_copyin(data, COUNT * sizeof *data);
    run(on_queue(gpu_region(ADD, GW_PRESENT, data, COUNT * sizeof *data, COUNT, 3), 1));
    acc_update_self_async(data, COUNT * sizeof *data, 1);

    acc_set_device_num(1, acc_device_nvidia);
    struct directive *wait = after_queue(on_queue(directive(GW_WAIT), 2), 1);
    wait->variants[0].wait_device = add_word(wait, 0);
    run(wait);
    acc_copyin_async(data, COUNT * sizeof *data, 2);
    EQUAL(data[COUNT - 1], 0);
    acc_wait(2);
    CHECK(device_int(data) == 3 && device_int(data + COUNT - 1) == 3);
}

TEST(copies_between_gpus, "")
{
    int from = 1, to = 0;
    acc_set_device_num(1, acc_device_nvidia);
    acc_copyin(&to, sizeof to);
    acc_set_device_num(0, acc_device_nvidia);
    acc_copyin(&from, sizeof from);
    run(on_queue(gpu_region(ADD, GW_PRESENT, &from, sizeof from, 1, 10), 1));
    acc_memcpy_d2d_async(&to, &from, sizeof to, 1, 0, 1);
    acc_wait(1);
    acc_set_device_num(1, acc_device_nvidia);
    run(gpu_region(ADD, GW_PRESENT, &to, sizeof to, 1, 100));
    EQUAL(device_int(&to), 111);
    acc_memcpy_d2d(&from, &to, sizeof to, 0, 1);
    acc_set_device_num(0, acc_device_nvidia);
    EQUAL(device_int(&from), 111);
}

CASE(a_copy_to_host_memory, "", 1,
     "cuda double: .*\\ngangway: error: cannot copy 4 bytes at .*, which may not be device memory, on nvidia 0: .*\\n")
{
    int to, from = 0;
    acc_memcpy_to_device(&to, &from, sizeof to);
}
