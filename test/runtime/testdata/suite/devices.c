/* Choosing, starting and stopping devices, and the data that is declared for all of them. */
#include <pthread.h>

#include "sites.h"

TEST(the_default_is_the_host_and_there_is_no_gpu, "")
{
    EQUAL(acc_get_device_type(), acc_device_host);
    EQUAL(acc_get_num_devices(acc_device_default), 1);
    EQUAL(acc_get_num_devices(acc_device_discrete), 1);
    EQUAL(acc_get_num_devices(acc_device_not_host), 0);
    EQUAL(acc_get_num_devices(acc_device_nvidia), 0);
    EQUAL(acc_get_num_devices((acc_device_t)99), 0);
    EQUAL(acc_get_device_num(acc_device_nvidia), -1);
    CHECK(acc_on_device(acc_device_host) && !acc_on_device(acc_device_not_host));
    CHECK(!strcmp(acc_device_type_name(acc_device_multicore), "host"));
    CHECK(!strcmp(acc_device_type_name((acc_device_t)7), "unknown"));
    CHECK(!acc_device_type_absence(acc_device_host) && acc_device_type_absence(acc_device_pezy));
}

TEST(not_host_is_discrete_once_that_was_asked_for, "")
{
    acc_set_device_type(acc_device_discrete);
    acc_set_device_type(acc_device_default);
    EQUAL(acc_get_device_type(), acc_device_host);
    acc_set_device_type(acc_device_not_host);
    EQUAL(acc_get_device_type(), acc_device_discrete);
}

TEST(settings_ignore_case_and_space, "")
{
    setenv("ACC_DEVICE_TYPE", " Discrete\t", 1);
    setenv("ACC_DEVICE_NUM", " 2 ", 1);
    setenv("GANGWAY_DISCRETE_DEVICES", "3", 1);
    setenv("ACC_NUM_CORES", "", 1);
    EQUAL(acc_get_device_type(), acc_device_discrete);
    EQUAL(acc_get_num_devices(acc_device_not_host), 3);
    EQUAL(acc_get_device_num(acc_device_current), 2);
    EQUAL(acc_get_device_num(acc_device_host), 0);
    acc_set_device_num(1, acc_device_none);
    EQUAL(acc_get_device_num(acc_device_discrete), 1);
    EQUAL(acc_get_device_num(acc_device_host), 0);
    acc_set_device_num(-1, acc_device_discrete);
    EQUAL(acc_get_device_num(acc_device_discrete), 2);
}

TEST(a_number_wraps_around_the_count, DISCRETE "GANGWAY_DISCRETE_DEVICES=3 ACC_DEVICE_NUM=7")
{
    int x;
    EQUAL(acc_get_device_num(acc_device_current), 1);
    acc_create(&x, sizeof x);
    acc_set_device_num(5, acc_device_none);
    EQUAL(acc_get_device_num(acc_device_current), 2);
    EQUAL(acc_get_device_num(acc_device_host), 0);
    CHECK(!acc_is_present(&x, sizeof x));
    acc_init_device(4, acc_device_discrete);
    CHECK(acc_is_present(&x, sizeof x));
    EQUAL(acc_get_property(4, acc_device_discrete, acc_property_free_memory),
          acc_get_property(0, acc_device_discrete, acc_property_free_memory) - sizeof x);
    acc_wait_all_device(9);
    acc_shutdown_device(10, acc_device_discrete);
    CHECK(!acc_is_present(&x, sizeof x));
}

TEST(an_absent_default_is_harmless_until_it_is_used, "ACC_DEVICE_TYPE=nvidia")
{
    EQUAL(acc_get_num_devices(acc_device_default), 0);
    acc_set_device_type(acc_device_host);
    CHECK(acc_is_present(&(int){0}, 1));
}

static void *check_defaults(void *unused)
{
    CHECK(acc_get_device_type() == acc_device_host && acc_get_default_async() == 0);
    return unused;
}

TEST(choices_belong_to_their_thread, "")
{
    acc_set_device_type(acc_device_discrete);
    acc_set_default_async(4);
    pthread_t other;
    EQUAL(pthread_create(&other, NULL, check_defaults, NULL), 0);
    pthread_join(other, NULL);
}

TEST(properties_describe_each_device, "")
{
    const acc_device_t types[] = {acc_device_host, acc_device_discrete};
    for (int i = 0; i < 2; i++) {
        acc_init(types[i]);
        size_t before = acc_get_property(5, acc_device_current, acc_property_free_memory);
        void *memory = acc_malloc(1000);
        EQUAL((uintptr_t)memory % 64, 0);
        EQUAL(acc_get_property(0, types[i], acc_property_free_memory), before - 1000);
        CHECK(!acc_malloc(0) && !acc_malloc(before) && !acc_malloc(SIZE_MAX));
        acc_set_device_type(types[1 - i]);
        acc_free(memory);
        acc_free(NULL);
        EQUAL(acc_get_property(0, types[i], acc_property_free_memory), before);
        EQUAL(acc_get_property(0, types[i], acc_property_shared_memory_support), i == 0);
        CHECK(strstr(acc_get_property_string(0, types[i], acc_property_name), "host processor"));
        CHECK(!acc_get_property_string(-1, types[i], acc_property_name));
        CHECK(!acc_get_property_string(0, types[i], acc_property_memory));
        EQUAL(acc_get_property(0, types[i], acc_property_name), 0);
    }
    EQUAL(acc_get_property(0, acc_device_nvidia, acc_property_memory), 0);
}

static void run_for_types(int kind, unsigned types, int number)
{
    struct directive *d = directive(kind);
    d->site.device_types = types;
    if (number >= 0)
        d->site.device_num = add_word(d, number);
    run(d);
}

TEST(directives_choose_and_stop_devices, "GANGWAY_DISCRETE_DEVICES=2")
{
    int x;
    run_for_types(GW_INIT, 0, -1);
    run_for_types(GW_SET, 1u << acc_device_none, -1);
    EQUAL(acc_get_device_type(), acc_device_host);
    run_for_types(GW_INIT, 1u << acc_device_discrete | 1u << acc_device_nvidia, 1);
    CHECK(acc_get_device_type() == acc_device_discrete && acc_get_device_num(acc_device_current) == 1);
    acc_create(&x, sizeof x);
    run_for_types(GW_SET, 0, 0);
    acc_create(&x, sizeof x);
    run_for_types(GW_SHUTDOWN, 0, 0);
    CHECK(!acc_is_present(&x, sizeof x));
    acc_init_device(1, acc_device_discrete);
    CHECK(acc_is_present(&x, sizeof x));
    run_for_types(GW_SHUTDOWN, 0, -1);
    CHECK(!acc_is_present(&x, sizeof x));
    run_for_types(GW_SET, 1u << acc_device_default, -1);
    EQUAL(acc_get_device_type(), acc_device_host);
}

TEST(shutdown_ends_open_regions_and_finishes_queues, DISCRETE)
{
    static atomic_bool gate;
    int x = 1, y = 1;
    struct directive *d = directive(GW_DATA), *k = on_queue(increment(0, 1), 1);
    OBJECT(d, GW_COPYOUT, x);
    void *region = begin(d);
    block_queue(1, &gate);
    run_increment(k, OBJECT(k, GW_COPY, y));
    open_soon(&gate);
    acc_shutdown_device(0, acc_device_discrete);
    EQUAL(y, 2);
    acc_create(&x, sizeof x);
    end(region);
    CHECK(x == 1 && acc_is_present(&x, sizeof x));
    run(k);
    acc_wait(1);
    EQUAL(y, 3);
}

static void record_context(const gw_context *context, const gw_word *args)
{
    *(gw_context *)args[0] = *context;
    CHECK(acc_on_device((acc_device_t)context->device_type));
}

static void record_negated(const gw_context *context, const gw_word *args)
{
    record_context(context, args);
    ((gw_context *)args[0])->threads *= -1;
}

TEST(each_device_runs_its_own_variant, "ACC_NUM_CORES=3")
{
    gw_context seen;
    struct directive *k = compute(record_context);
    pass_raw(k, &seen);
    k->variants[1] = k->variants[0];
    k->variants[0].device_type = acc_device_discrete;
    k->variants[0].cpu = record_negated;
    k->site.condition = add_word(k, 1);
    k->site.self = add_word(k, 0);
    for (int i = 0; i < 2; i++) { /* the second launch takes the short path */
        run(k);
        CHECK(seen.device_type == acc_device_host && seen.threads == 3 && !seen.device);
        CHECK(seen.site == &k->site && seen.gangs[2] == 1 && seen.gang[0] == 0);
    }
    k->words[k->site.condition] = 0;
    run(k);
    EQUAL(seen.threads, 1);

    acc_set_device_type(acc_device_discrete);
    run(k);
    CHECK(seen.device_type == acc_device_host && seen.threads == 1 && !seen.device);
    k->words[k->site.condition] = 1;
    run(k);
    CHECK(seen.device_type == acc_device_discrete && seen.threads == -3 && seen.device);
    k->words[k->site.self] = 1;
    run(k);
    CHECK(seen.device_type == acc_device_host && seen.threads == 3);
#ifdef __x86_64__
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
    EQUAL(seen.vector_bits, !has_avx2 ? 128 : __builtin_cpu_supports("avx512vl") ? 512 : 256);
#else
    EQUAL(seen.vector_bits, 128);
#endif
}

static int declared = 1, late = 2, linked = 3;
static const int constant = 4;

static void declare(int action, int *variable)
{
    struct directive *d = directive(GW_DECLARE);
    OBJECT(d, action, *variable);
    __gangway_declare(&d->site, d->words);
    memset(d->words, 0, sizeof d->words);
}

TEST(declared_data_is_on_every_device_that_starts, DISCRETE "GANGWAY_DISCRETE_DEVICES=2")
{
    declare(GW_COPYIN, &declared);
    declare(GW_LINK, &linked);
    declared = 10;
    EQUAL(device_int(&declared), 10);
    declare(GW_COPYIN, &late);
    late = 20;
    acc_delete_finalize(&late, sizeof late);
    CHECK(device_int(&late) == 2 && !acc_is_present(&linked, 1));
    acc_set_device_num(1, acc_device_discrete);
    EQUAL(device_int(&late), 20);
    acc_shutdown(acc_device_discrete);
    declared = 30;
    EQUAL(device_int(&declared), 30);
}

static void use_globals(const gw_context *context, const gw_word *args)
{
    (void)args;
    *(int *)__gangway_global(context, &linked, "linked", 0) +=
        *(int *)__gangway_global(context, (void *)&constant, "constant", 1);
}

TEST(a_queued_routine_sees_the_globals_of_its_launch, DISCRETE)
{
    static atomic_bool gate;
    struct directive *k = on_queue(compute(use_globals), 1);
    OBJECT(k, GW_COPY, linked);
    block_queue(1, &gate);
    run(k);
    run(k);
    acc_create_async(&linked, sizeof linked, 1);
    gate = true;
    acc_wait(1);
    EQUAL(linked, 3 + 2 * constant);
    acc_set_device_type(acc_device_host);
    run(k);
    EQUAL(linked, 3 + 3 * constant);
}

static void nest_region(const gw_context *context, const gw_word *args)
{
    (void)context;
    struct directive *k = increment(0, 1);
    run_increment(k, add_pointee(k, GW_COPY, "p", (void *)args[0]));
}

TEST(a_region_inside_a_kernel_uses_the_kernel_s_memory, DISCRETE)
{
    int x = 0;
    struct directive *k = on_queue(compute(nest_region), 1);
    pass_address(k, OBJECT(k, GW_COPY, x));
    run(k);
    acc_wait(1);
    EQUAL(x, 1);
}
