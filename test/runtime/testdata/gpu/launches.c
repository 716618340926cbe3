/* Launchers, and the memory that kernels get from the runtime. */
#include <acc_callback.h>
#include <pthread.h>

#include "programs.h"

enum { COUNT = 1000 };

static void check_all(const int *numbers, int count, int value)
{
    for (int i = 0; i < count; i++)
        EQUAL(numbers[i], value);
}

CASE(a_launch_is_traced_with_its_shape, "GANGWAY_TRACE=1", 0,
     "gangway: user.c:10: (?:compile the|load the cached) kernels of user.c for " GPU "\\n"
     ".* upload data, 4000 bytes .*\\n"
     "gangway: user.c:10: launch on " GPU ", gang vector, line 11, grid 16x1x1, block 64x1x1, synchronous\\n"
     ".* download data, 4000 bytes .*\\n")
{
    static int a[COUNT];
    run(gpu_region(ADD, GW_COPY, a, sizeof a, COUNT, 7));
    check_all(a, COUNT, 7);
}

static int launches, allocations;

static void note_launch(acc_prof_info *where, acc_event_info *what, acc_api_info *api)
{
    const acc_launch_event_info *launch = &what->launch_event;
    CHECK(where->line_no == 10 && strcmp(launch->kernel_name, "add") == 0);
    CHECK(launch->num_gangs == 16 && launch->num_workers == 1 && launch->vector_length == 64);
    CHECK(launch->num_gangs_per_dim[0] == 1 && launch->num_gangs_per_dim[1] == 16);
    EQUAL(api->device_api, where->device_type == acc_device_nvidia ? acc_device_api_cuda : acc_device_api_opencl);
    launches++;
}

static void note_allocation(acc_prof_info *where, acc_event_info *what, acc_api_info *api)
{
    (void)where, (void)what, (void)api;
    allocations++;
}

TEST(tools_see_the_shape, "")
{
    static int a[COUNT];
    acc_callback_register(acc_ev_enqueue_launch_start, note_launch, acc_reg);
    run(gpu_region(ADD, GW_COPY, a, sizeof a, COUNT, 1));
    EQUAL(launches, 1);
}

static gw_word scratch_address;

/* Adds 1 to some scratch until it has risen by 5. */
static void looping_launcher(const gw_context *context, const gw_word *args)
{
    gw_word scratch = scratch_address = __gangway_scratch(context, 2, args[1] * sizeof(int));
    CHECK(scratch % 64 == 0 && scratch != __gangway_scratch(context, 0, 1));
    unsigned start, now;
    gw_word last = scratch + (args[1] - 1) * sizeof(int);
    __gangway_fetch(context, &start, last, sizeof start);
    do {
        launch_kernel(context, ADD, scratch, args[1], 1);
        launch_kernel(context, ADD, args[0], 1, 1);
        __gangway_fetch(context, &now, last, sizeof now);
    } while (now - start < 5);
}

TEST(scratch_is_fetched_in_order_and_reused_unseen, "")
{
    int rounds = 0;
    programs()->offloads[ADD][0].launcher = looping_launcher;
    acc_copyin(&rounds, sizeof rounds);
    size_t spare = acc_get_property(0, acc_device_current, acc_property_free_memory);
    acc_callback_register(acc_ev_alloc, note_allocation, acc_reg);
    for (int queue = acc_async_sync; queue < 1; queue++) {
        run(on_queue(gpu_region(ADD, GW_PRESENT, &rounds, sizeof rounds, 10, 0), queue));
        run(on_queue(gpu_region(ADD, GW_PRESENT, &rounds, sizeof rounds, COUNT, 0), queue));
        gw_word grown = scratch_address;
        run(on_queue(gpu_region(ADD, GW_PRESENT, &rounds, sizeof rounds, 10, 0), queue));
        EQUAL(scratch_address, grown);
    }
    acc_wait_all();
    EQUAL(device_int(&rounds), 30);
    EQUAL(allocations, 0);
    EQUAL(acc_get_property(0, acc_device_current, acc_property_free_memory), spare);
}

static void greedy_launcher(const gw_context *context, const gw_word *args)
{
    __gangway_scratch(context, 0, args[2]);
}

FAILS(scratch_that_cannot_fit, "", AT "out of memory on " GPU " for 1125899906842624 bytes of private data")
{
    int a = 0;
    programs()->offloads[ADD][0].launcher = greedy_launcher;
    run(gpu_region(ADD, GW_COPY, &a, sizeof a, 1, 1LL << 50));
}

TEST(each_thread_has_its_stack_and_the_lock_is_free, "")
{
    static int a[COUNT];
    run(gpu_region(PROBE, GW_COPYOUT, a, sizeof a, COUNT, 0));
    check_all(a, COUNT, 48);
}

TEST(an_open_stack_gets_what_the_environment_says, "GANGWAY_STACK_BYTES=1000")
{
    static int a[COUNT];
    programs()->kernels[PROBE].needs.flags |= GW_OPEN_STACK;
    run(gpu_region(PROBE, GW_COPYOUT, a, sizeof a, COUNT, 0));
    check_all(a, COUNT, 1040);
}

static int call(int queue)
{
    int result = 0;
    run(on_queue(gpu_region(CALL, GW_COPYOUT, &result, sizeof result, 1, 0), queue));
    acc_wait(queue);
    return result;
}

TEST(routines_reach_statics_and_globals, "")
{
    acc_copyin(&library_variable, sizeof library_variable);
    EQUAL(call(acc_async_sync), 123);
    EQUAL(call(1), 124);

    /* The variable moves, since other data takes its memory. */
    int other = 0;
    acc_delete(&library_variable, sizeof library_variable);
    acc_copyin(&other, sizeof other);
    library_variable = 40;
    acc_copyin(&library_variable, sizeof library_variable);
    EQUAL(call(acc_async_sync), 145);
    EQUAL(call(1), 146);

    acc_shutdown(acc_device_current);
    acc_copyin(&library_variable, sizeof library_variable);
    EQUAL(call(1), 143);
}

TEST(two_files_share_a_library_s_statics, "")
{
    static gw_program second;
    acc_copyin(&library_variable, sizeof library_variable);
    EQUAL(call(acc_async_sync), 123);
    second = programs()->user;
    programs()->offloads[CALL][0].program = &second;
    EQUAL(call(acc_async_sync), 124);
}

FAILS(an_absent_global, "",
      AT "a routine that this region calls uses the global 'library_variable', which is not present on " GPU
         "\\n  write '#pragma acc declare create\\(library_variable\\)' .*")
{
    call(acc_async_sync);
}

static void *add_repeatedly(void *queue)
{
    int a[100] = {0};
    for (int i = 0; i < 20; i++)
        run(on_queue(gpu_region(ADD, GW_COPY, a, sizeof a, 100, 1), (int)(intptr_t)queue));
    acc_wait((int)(intptr_t)queue);
    check_all(a, 100, 20);
    return NULL;
}

TEST(threads_share_a_device, "")
{
    const intptr_t queues[] = {acc_async_sync, acc_async_sync, 1, 2};
    pthread_t threads[4];
    programs();
    for (int i = 0; i < 4; i++)
        EQUAL(pthread_create(&threads[i], NULL, add_repeatedly, (void *)queues[i]), 0);
    for (int i = 0; i < 4; i++)
        EQUAL(pthread_join(threads[i], NULL), 0);
}
