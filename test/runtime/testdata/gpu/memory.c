/* The promises of driver.h about copies and queues. */
#include "programs.h"

enum { COUNT = 5000 };

TEST(a_queued_upload_reads_its_source_at_once, "")
{
    static int a[COUNT];
    acc_create(a, sizeof a);
    run(on_queue(gpu_region(ADD, GW_PRESENT, a, sizeof a, COUNT, 1), 1));
    a[COUNT - 1] = 5;
    acc_update_device_async(a, sizeof a, 1);
    a[COUNT - 1] = 6;
    acc_wait(1);
    EQUAL(device_int(&a[COUNT - 1]), 5);
}

TEST(data_passes_from_queue_to_queue_through_the_host, "")
{
    static int a[COUNT];
    for (int queue = 0; queue < 6; queue++)
        run(after_queue(on_queue(gpu_region(ADD, GW_COPY, a, sizeof a, COUNT, queue), queue), queue - 1));
    acc_wait(5);
    CHECK(a[0] == 15 && a[COUNT - 1] == 15 && acc_async_test_all());
}

TEST(a_queue_takes_more_than_its_backlog, "")
{
    int a = 0;
    acc_copyin(&a, sizeof a);
    for (a = 1; a <= 1500; a++)
        acc_update_device_async(&a, sizeof a, 1);
    acc_wait(1);
    EQUAL(device_int(&a), 1500);
}

TEST(parts_of_allocations_are_filled_and_copied, "")
{
    int a[4] = {1, 2, 3, 4}, b[4] = {9, 9, 9, 9};
    acc_copyin(b, sizeof b);
    acc_delete(b, sizeof b);
    struct directive *d = directive(GW_ENTER_DATA);
    OBJECT(d, GW_CREATE, b);
    last_item(d)->flags = GW_ZERO;
    run(d);
    int *from = acc_copyin(a, sizeof a), *to = acc_deviceptr(b);
    acc_memcpy_device(to + 1, from + 2, 2 * sizeof(int));
    acc_copyout(b, sizeof b);
    CHECK(b[0] == 0 && b[1] == 3 && b[2] == 4 && b[3] == 0);
    CHECK(!acc_malloc(acc_get_property(0, acc_device_current, acc_property_memory) + 1));
}

TEST(each_device_has_its_own_data, "")
{
    int count = acc_get_num_devices(acc_device_current), a = 0, b = 0;
    acc_set_device_num(count - 1, acc_device_current);
    acc_copyin(&b, sizeof b);
    acc_set_device_num(0, acc_device_current);
    acc_copyin(&a, sizeof a);
    run(on_queue(gpu_region(ADD, GW_PRESENT, &a, sizeof a, 1, 3), 1));
    acc_memcpy_d2d_async(&b, &a, sizeof a, count - 1, 0, 1);

    acc_set_device_num(count - 1, acc_device_current);
    struct directive *d = after_queue(on_queue(gpu_region(ADD, GW_PRESENT, &b, sizeof b, 1, 4), 2), 1);
    d->variants[0].wait_device = add_word(d, 0);
    run(d);
    acc_wait(2);
    EQUAL(device_int(&b), 7);
    EQUAL(acc_is_present(&a, sizeof a), count == 1);
}

TEST(only_nvidia_has_cuda_handles, "")
{
    bool cuda = acc_get_device_type() == acc_device_nvidia;
    EQUAL(acc_get_current_cuda_context() != NULL, cuda);
    EQUAL(acc_get_cuda_stream(1) != NULL, cuda);
    EQUAL(acc_get_cuda_stream(1) != acc_get_cuda_stream(2), cuda);
    CHECK(acc_get_cuda_stream(acc_async_noval) == acc_get_cuda_stream(0));
    CHECK(!acc_get_cuda_stream(acc_async_sync) && !acc_get_current_cuda_device());
}
