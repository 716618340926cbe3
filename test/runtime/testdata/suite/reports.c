/* The words of errors and traces. */
#include "sites.h"

#define AT "user.c:10: error: "
#define RANGE(bytes) #bytes " bytes at \\[0x\\w+, 0x\\w+\\)"

static int a[20];

static void run_section(int kind, int action, gw_word lower, gw_word length)
{
    struct directive *d = directive(kind);
    add_section(d, action, "a[i:n]", a, sizeof *a, lower, length);
    kind == GW_DATA ? end(begin(d)) : run(d);
}

FAILS(absent_data, DISCRETE, AT "'a\\[i:n\\]' \\(" RANGE(16) "\\) is not present on discrete 0")
{
    run_section(GW_DATA, GW_PRESENT, 0, 4);
}

FAILS(absent_update, DISCRETE, AT "'a\\[i:n\\]' .* is not present on discrete 0")
{
    run_section(GW_UPDATE, GW_UPDATE_SELF, 0, 4);
}

FAILS(absent_use_device, DISCRETE, AT "'p' \\(at 0x\\w+\\) is not present on discrete 0")
{
    struct directive *d = directive(GW_HOST_DATA);
    add_pointee(d, GW_USE_DEVICE, "p", a);
    __gangway_use_device(&d->site, d->words);
}

FAILS(absent_copyout, DISCRETE, "acc_copyout: error: the data \\(" RANGE(8) "\\) is not present on discrete 0")
{
    run_section(GW_EXIT_DATA, GW_COPYOUT, 0, 4);
    acc_delete(a, 4);
    acc_copyout(a, 8);
}

FAILS(partly_present_data, DISCRETE,
      AT "'a\\[i:n\\]' \\(" RANGE(40) "\\) is only partly present on discrete 0\\n"
         "  it overlaps 'a\\[5:2\\]' \\(" RANGE(8) "\\), mapped at first %s.c:3")
{
    struct directive *d = directive(GW_ENTER_DATA);
    d->site.file = "first %s.c";
    d->site.line = 3;
    SECTION(d, GW_COPYIN, a, 5, 2);
    run(d);
    run_section(GW_DATA, GW_COPY, 0, 10);
}

FAILS(partly_present_exit, DISCRETE, AT ".* partly present .*\\n  it overlaps " RANGE(8) ", mapped by acc_create")
{
    acc_create(a, 8);
    run_section(GW_EXIT_DATA, GW_DELETE, 1, 2);
}

FAILS(unbounded_pointer, DISCRETE,
      AT "'p' points at host data .* size is not known\\n  write a clause .* copy\\(p\\[0:n\\]\\)")
{
    struct directive *k = increment(0, 1);
    run_increment(k, add_pointee(k, GW_COPY, "p", a));
}

static void use_global(const gw_context *context, const gw_word *args)
{
    (void)args;
    __gangway_global(context, a, "a", 0);
}

FAILS(undeclared_global_on_a_queue, DISCRETE, AT ".* the global 'a', .*\\n  write '#pragma acc declare create\\(a\\)'.*")
{
    run(on_queue(compute(use_global), 1));
    acc_wait(1);
}

FAILS(an_error_on_a_queue_outlasts_main, DISCRETE, AT ".* the global 'a', .*\\n.*")
{
    static atomic_bool gate;
    block_queue(1, &gate);
    run(on_queue(compute(use_global), 1));
    open_soon(&gate);
}

FAILS(negative_length, DISCRETE, AT "'a\\[i:n\\]' has a length of -3 in dimension 1")
{
    run_section(GW_DATA, GW_COPY, 0, -3);
}

FAILS(overflowing_length, DISCRETE, AT "'a\\[i:n\\]' does not fit in the address space")
{
    run_section(GW_DATA, GW_COPY, 0, 1LL << 62);
}

FAILS(out_of_memory, DISCRETE, AT "out of memory on discrete 0 for 'a\\[i:n\\]' .*: \\d+ of \\d+ bytes are free")
{
    run_section(GW_DATA, GW_CREATE, 0, 1LL << 50);
}

FAILS(negative_private_size, "", "user.c:10: error: a private array has a size of -8 bytes")
{
    __gangway_allocate(&(gw_context){.site = &directive(GW_PARALLEL)->site}, -8);
}

FAILS(bad_queue, "", AT "-7 is not a queue: .*")
{
    struct directive *k = increment(0, 0);
    run(k);
    run(on_queue(k, -7));
}

FAILS(negative_queue_count, "", "acc_wait_any: error: the count of queues is -1")
{
    acc_wait_any(-1, a);
}

FAILS(null_data, "", "acc_copyin: error: the host address is a null pointer")
{
    acc_copyin(NULL, 0);
    acc_copyin(NULL, 4);
}

FAILS(mapping_present_data, DISCRETE, "acc_map_data: error: .* is already present .*\\n  it overlaps .*")
{
    acc_map_data(a, acc_create(a + 1, 4), 8);
}

FAILS(mapping_used_memory, DISCRETE, "acc_map_data: error: the device memory .* already holds .*")
{
    acc_map_data(a, acc_create(a + 1, 4), 4);
}

FAILS(unmapping_other_data, DISCRETE, "acc_unmap_data: error: .* was not given to acc_map_data\\n.*")
{
    acc_create(a, 4);
    acc_unmap_data(a);
}

FAILS(unmapping_held_data, DISCRETE, "acc_unmap_data: error: a data region that has not ended .*")
{
    static void *volatile region;
    acc_map_data(a, acc_malloc(sizeof a), sizeof a);
    struct directive *d = directive(GW_DATA);
    OBJECT(d, GW_PRESENT, a);
    region = begin(d);
    acc_unmap_data(a);
    end(region);
}

FAILS(freeing_twice, DISCRETE, "acc_free: error: 0x\\w+ did not come from acc_malloc, .*")
{
    void *memory = acc_malloc(4);
    acc_free(memory);
    acc_free(memory);
}

FAILS(another_format, "", AT "this file was compiled to object format \\d+, .*\\n  rebuild .*")
{
    struct directive *k = increment(0, 0);
    run(k);
    k->site.format++;
    run(k);
}

FAILS(absent_type, "", "acc_set_device_type: error: no device of type pezy \\(17\\): .*PZCL.*")
{
    acc_set_device_type(acc_device_pezy);
}

FAILS(absent_type_in_a_directive, "", AT "no device of type pezy .*")
{
    struct directive *d = directive(GW_INIT);
    d->site.device_types = 1u << acc_device_pezy | 1u << acc_device_none;
    run(d);
}

FAILS(absent_number, "GANGWAY_DISCRETE_DEVICES=2",
      "acc_init_device: error: no discrete device has the number -2: they start at 0")
{
    acc_init_device(-2, acc_device_discrete);
}

#define BAD_SETTING(name, settings, pattern)                                                       \
    FAILS(name, settings, pattern)                                                                 \
    {                                                                                              \
        run(increment(0, 0));                                                                      \
    }

BAD_SETTING(unknown_default_type, "ACC_DEVICE_TYPE=gpu",
            "error: ACC_DEVICE_TYPE is 'gpu', but must be one of host, multicore, discrete, nvidia, .*")
BAD_SETTING(absent_default_type, "ACC_DEVICE_TYPE=NOT_HOST", AT "no device of type not_host .*no GPU.*")
BAD_SETTING(no_discrete_devices, DISCRETE "GANGWAY_DISCRETE_DEVICES=0",
            AT ".*discrete .*ACC_DEVICE_TYPE names: GANGWAY_DISCRETE_DEVICES is 0")
BAD_SETTING(zero_cores, "ACC_NUM_CORES=0", "error: ACC_NUM_CORES is '0', but must be a whole number .*")
BAD_SETTING(cores_in_words, "ACC_NUM_CORES=2x", "error: ACC_NUM_CORES is '2x', .*")

static void do_nothing(const gw_context *context, const void *frame, gw_word part)
{
    (void)context, (void)frame, (void)part;
}

static void fork_five(const gw_context *context, const gw_word *args)
{
    (void)args;
    __gangway_fork(context, do_nothing, NULL, 5);
}

#define TRACED "gangway: user.c:10: "

CASE(the_trace_shows_launches_forks_and_transfers, "GANGWAY_TRACE=1 ACC_NUM_CORES=2", 0,
     TRACED "launch on host 0, gang vector, synchronous\\n"
     TRACED "fork 5 parts on 2 threads\\n"
     TRACED "upload a\\[2:3\\], 12 bytes to discrete 0, synchronous\\n"
     TRACED "launch on discrete 0, gang vector, synchronous\\n"
     TRACED "fork 5 parts on 2 threads\\n"
     TRACED "download a\\[2:3\\], 12 bytes from discrete 0, synchronous\\n"
     "gangway: acc_copyin_async: upload 4 bytes to discrete 0, queue 7\\n")
{
    struct directive *k = compute(fork_five);
    SECTION(k, GW_COPY, a, 2, 3);
    run(k);
    acc_set_device_type(acc_device_discrete);
    run(k);
    acc_copyin_async(a, 4, 7);
}
