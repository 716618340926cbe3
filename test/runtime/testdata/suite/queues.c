/* Queues. A gate holds work back, so no case depends on timing to pass. */
#include <stdio.h>

#include "sites.h"

#define TWO_DEVICES DISCRETE "GANGWAY_DISCRETE_DEVICES=2"

static atomic_bool gate;
static int x;

static struct directive *increment_x(int queue)
{
    struct directive *k = on_queue(increment(0, 1), queue);
    pass_address(k, OBJECT(k, GW_COPY, x));
    return k;
}

TEST(queues_run_behind_the_host_and_each_other, DISCRETE)
{
    int y = 0;
    block_queue(1, &gate);
    run(increment_x(1));
    run(increment_x(1)); /* its upload must see the first one's download */
    acc_create_async(&y, sizeof y, 2);
    acc_copyout_async(&y, sizeof y, 2);
    acc_wait(2);
    CHECK(y == POISON_INT && x == 0 && !acc_is_present(&x, sizeof x));
    CHECK(!acc_async_test(1) && !acc_async_test_all() && acc_async_test(2) && acc_async_test(7));
    open_soon(&gate);
    run(directive(GW_WAIT));
    CHECK(x == 2 && acc_async_test_all());
}

TEST(a_queue_waits_for_another_without_the_host, DISCRETE)
{
    acc_copyin(&x, sizeof x);
    block_queue(1, &gate);
    run(increment_x(1));
    run(after_queue(increment_x(2), 1));
    acc_wait_async(2, 3);
    acc_wait_all_async(4);
    CHECK(!acc_async_test(2) && !acc_async_test(3) && !acc_async_test(4));
    open_soon(&gate);
    struct directive *update = after_queue(directive(GW_UPDATE), 3);
    OBJECT(update, GW_UPDATE_SELF, x);
    run(update);
    EQUAL(x, 2);
}

TEST(an_async_data_construct_leaves_on_its_own_queue, DISCRETE)
{
    struct directive *d = directive(GW_DATA);
    d->variants[0].async = GW_DEFAULT_QUEUE;
    OBJECT(d, GW_COPY, x);
    acc_set_default_async(5);
    block_queue(5, &gate);
    void *region = begin(d);
    EQUAL(device_int(&x), POISON_INT);
    run(increment_x(acc_async_noval));
    acc_set_default_async(acc_async_default);
    end(region);
    CHECK(x == 0 && acc_async_test(acc_async_noval));
    gate = true;
    acc_wait(5);
    EQUAL(x, 1);
}

TEST(the_default_queue_can_be_set, "")
{
    EQUAL(acc_get_default_async(), 0);
    struct directive *d = directive(GW_SET);
    d->site.default_async = add_word(d, 9);
    run(d);
    acc_set_default_async(acc_async_noval);
    EQUAL(acc_get_default_async(), 9);
    acc_set_default_async(acc_async_sync);
    EQUAL(acc_get_default_async(), acc_async_sync);
    acc_set_default_async(acc_async_default);
    EQUAL(acc_get_default_async(), 0);
}

TEST(an_async_upload_outlives_its_source, DISCRETE)
{
    int *source = malloc(sizeof *source), *memory = acc_malloc(sizeof *memory);
    *source = 42;
    block_queue(1, &gate);
    acc_memcpy_to_device_async(memory, source, sizeof *source, 1);
    *(volatile int *)source = 0;
    free(source);
    acc_memcpy_from_device_async(&x, memory, sizeof x, 1);
    open_soon(&gate);
    acc_free(memory);
    EQUAL(x, 42);
}

TEST(a_synchronous_exit_waits_for_the_data_s_users, DISCRETE)
{
    acc_copyin(&x, sizeof x);
    block_queue(1, &gate);
    run(increment_x(1));
    open_soon(&gate);
    acc_copyout(&x, sizeof x);
    EQUAL(x, 1);
}

TEST(memory_is_not_reused_while_a_queue_needs_it, DISCRETE)
{
    int y = 100;
    void *copy = acc_copyin(&x, sizeof x);
    block_queue(1, &gate);
    run(increment_x(1));
    acc_delete_async(&x, sizeof x, 2);
    acc_wait(2);
    CHECK(acc_copyin(&y, sizeof y) != copy);
    gate = true;
    acc_wait(1);
    EQUAL(device_int(&y), 100);
    CHECK(acc_create(&x, sizeof x) == copy);
}

TEST(wait_any_returns_a_finished_queue, DISCRETE)
{
    static atomic_bool later;
    int queues[] = {acc_async_sync, 1, 2};
    block_queue(1, &later);
    block_queue(2, &gate);
    open_soon(&gate);
    EQUAL(acc_wait_any(3, queues), 2);
    queues[2] = acc_async_sync;
    later = true;
    EQUAL(acc_wait_any_device(3, queues, 0), 1);
    EQUAL(acc_wait_any(1, queues), -1);
    EQUAL(acc_wait_any(0, NULL), -1);
}

TEST(many_async_values_share_the_queues, DISCRETE)
{
    acc_copyin(&x, sizeof x);
    for (int i = 0; i < 200; i++)
        run(after_queue(increment_x(1000 * (i + 1)), 1000 * i));
    acc_wait(1000 * 200);
    EQUAL(device_int(&x), 200);
}

TEST(devices_wait_for_and_copy_to_each_other, TWO_DEVICES)
{
    int y = 0;
    acc_copyin(&x, sizeof x);
    block_queue(1, &gate);
    run(increment_x(1));
    acc_set_device_num(1, acc_device_discrete);
    CHECK(!acc_is_present(&x, sizeof x));
    acc_create(&y, sizeof y);
    acc_memcpy_d2d_async(&y, &x, sizeof x, 1, 0, 1);
    CHECK(acc_async_test(1) && !acc_async_test_device(1, 0) && !acc_async_test_all_device(0));

    struct directive *wait = after_queue(on_queue(directive(GW_WAIT), 2), 1);
    wait->variants[0].wait_device = add_word(wait, 0);
    run(wait);
    acc_wait_device_async(1, 3, 0);
    acc_wait_all_device_async(4, 0);
    CHECK(!acc_async_test(2) && !acc_async_test(3) && !acc_async_test(4));
    acc_update_self_async(&y, sizeof y, 2);
    open_soon(&gate);
    acc_wait_device(2, 1);
    EQUAL(y, 1);
    acc_wait_all_device(0);
    acc_memcpy_to_device(acc_deviceptr(&y), &(int){8}, sizeof y);
    acc_memcpy_d2d(&x, &y, sizeof x, 0, 1);
    acc_set_device_num(0, acc_device_discrete);
    EQUAL(device_int(&x), 8);
}

TEST(self_runs_on_the_host_after_its_waits, DISCRETE)
{
    block_queue(1, &gate);
    run(increment_x(1));
    struct directive *k = after_queue(increment_x(2), 1);
    k->site.self = add_word(k, 1);
    k->items[0].action = GW_PRESENT;
    open_soon(&gate);
    run(k);
    EQUAL(x, 2);
}

static void say_done(const gw_context *context, const gw_word *args)
{
    (void)context, (void)args;
    fputs("done\n", stderr);
}

static void queue_more(void)
{
    run(on_queue(compute(say_done), 2));
}

CASE(queues_are_drained_at_exit, DISCRETE, 0, "done\\ndone\\n")
{
    atexit(queue_more); /* before the runtime's handler is added, so it runs after that */
    block_queue(1, &gate);
    run(on_queue(compute(say_done), 1));
    open_soon(&gate);
}
