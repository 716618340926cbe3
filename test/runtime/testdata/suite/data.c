/* Data clauses that name their data exactly. */
#include "sites.h"

TEST(each_clause_moves_data_its_own_way, DISCRETE)
{
    static const struct {
        int action, flags, inside, after;
    } clauses[] = {
        {GW_COPY, 0, 5, 6},         {GW_COPYIN, 0, 5, 5},        {GW_COPYOUT, 0, POISON_INT, POISON_INT + 1},
        {GW_CREATE, 0, POISON_INT, 5}, {GW_CREATE, GW_ZERO, 0, 5}, {GW_COPYOUT, GW_ZERO, 0, 1},
        {GW_DEVICE_RESIDENT, 0, POISON_INT, 5},
    };
    for (size_t i = 0; i < sizeof clauses / sizeof *clauses; i++) {
        int x = 5;
        struct directive *d = directive(GW_DATA), *k = increment(0, 1);
        OBJECT(d, clauses[i].action, x);
        last_item(d)->flags = clauses[i].flags;
        void *region = begin(d);
        EQUAL(device_int(&x), clauses[i].inside);
        run_increment(k, OBJECT(k, GW_COPY, x));
        EQUAL(x, 5);
        end(region);
        EQUAL(x, clauses[i].after);
        CHECK(!acc_is_present(&x, sizeof x));
    }
}

TEST(the_host_maps_nothing, "")
{
    int x = 5;
    struct directive *d = directive(GW_DATA), *k = increment(0, 1);
    OBJECT(d, GW_PRESENT, x);
    CHECK(!begin(d));
    run_increment(on_queue(k, 3), OBJECT(k, GW_CREATE, x));
    EQUAL(x, 6);
    CHECK(acc_async_test(3) && acc_is_present(&x, sizeof x));
    CHECK(acc_copyin(&x, sizeof x) == &x && acc_deviceptr(&x) == &x && acc_hostptr(&x) == &x);
}

TEST(always_moves_present_data_and_zero_spares_it, DISCRETE)
{
    int x = 1;
    acc_copyin(&x, sizeof x);
    x = 10;
    struct directive *k = increment(0, 1);
    int item = OBJECT(k, GW_COPY, x);
    last_item(k)->flags = GW_ALWAYS_IN | GW_ALWAYS_OUT;
    run_increment(k, item);
    EQUAL(x, 11);
    last_item(k)->flags = GW_ZERO;
    run(k);
    EQUAL(x, 11);
    EQUAL(device_int(&x), 12);
}

TEST(clauses_on_the_same_data_combine_in_any_order, DISCRETE)
{
    static const int orders[][3] = {{GW_COPYIN, GW_COPYOUT, GW_PRESENT},
                                    {GW_PRESENT, GW_COPYOUT, GW_COPYIN},
                                    {GW_NO_CREATE, GW_CREATE, GW_COPY}};
    for (int i = 0; i < 3; i++) {
        int x = 5;
        struct directive *k = increment(0, 1);
        for (int j = 0; j < 3; j++)
            OBJECT(k, orders[i][j], x);
        run_increment(k, 0);
        EQUAL(x, 6);
        CHECK(!acc_is_present(&x, sizeof x));
    }
    int y = 1;
    acc_create(&y, sizeof y);
    struct directive *d = directive(GW_EXIT_DATA);
    OBJECT(d, GW_DELETE, y);
    OBJECT(d, GW_COPYOUT, y);
    run(d);
    EQUAL(y, POISON_INT);
}

TEST(sections_of_one_array_share_one_address, DISCRETE)
{
    int a[30] = {0};
    struct directive *k = increment(2, 26);
    SECTION(k, GW_COPY, a, 20, 8);
    SECTION(k, GW_COPY, a, 5, 5);
    SECTION(k, GW_COPYIN, a, 2, 5);
    run_increment(k, 0);
    for (int i = 0; i < 30; i++)
        EQUAL(a[i], (i >= 5 && i < 10) || (i >= 20 && i < 28));
}

static void record_address(const gw_context *context, const gw_word *args)
{
    (void)context;
    *(gw_word *)args[0] = args[1];
}

static void *address_in_kernel(int action, int *base, int lower, int length)
{
    void *seen;
    struct directive *k = compute(record_address);
    pass_raw(k, &seen);
    pass_address(k, SECTION(k, action, base, lower, length));
    run(k);
    return seen;
}

TEST(empty_null_and_no_create_sections_map_nothing, DISCRETE)
{
    int a[8] = {0};
    CHECK(address_in_kernel(GW_COPY, a, 0, 0) == a);
    CHECK(address_in_kernel(GW_PRESENT, a, 3, 0) == a);
    CHECK(address_in_kernel(GW_NO_CREATE, a, 0, 8) == a);
    CHECK(address_in_kernel(GW_COPY, NULL, 0, 8) == NULL);
    CHECK(address_in_kernel(GW_PRESENT, NULL, 2, 8) == NULL);
    void *copy = acc_copyin(a, sizeof a);
    CHECK(address_in_kernel(GW_COPY, a, 3, 0) == copy);
    CHECK(address_in_kernel(GW_NO_CREATE, a, 0, 8) == copy);
    acc_copyin(a + 2, 0);
    acc_delete(a, sizeof a);
    CHECK(!acc_is_present(a, 0));
}

TEST(a_false_if_does_nothing, DISCRETE)
{
    int x = 0;
    struct directive *d = directive(GW_ENTER_DATA);
    OBJECT(d, GW_COPYIN, x);
    d->site.condition = add_word(d, 0);
    run(d);
    d->site.directive = GW_DATA;
    CHECK(!begin(d));
    CHECK(!acc_is_present(&x, sizeof x));
}

static void add_rectangle(struct directive *d, int action, int a[4][6])
{
    add_object(d, action, "a[1:2][2:3]", a, sizeof(int));
    add_dimension(d, 1, 2, sizeof *a);
    add_dimension(d, 2, 3, sizeof(int));
}

static void check_rectangle(int a[4][6], int inside)
{
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 6; j++)
            EQUAL(a[i][j], i >= 1 && i < 3 && j >= 2 && j < 5 ? inside : 7);
}

TEST(a_rectangle_moves_only_its_own_elements, DISCRETE)
{
    for (int way = 0; way < 3; way++) {
        int a[4][6];
        for (int i = 0; i < 24; i++)
            a[i / 6][i % 6] = 7;
        struct directive *d = directive(way == 0 ? GW_DATA : GW_UPDATE);
        add_rectangle(d, way == 0 ? GW_COPYOUT : GW_UPDATE_SELF, a);
        if (way == 1)
            acc_create(a, sizeof a);
        for (int i = 0; way == 2 && i < 4; i++)
            acc_create(a[i], sizeof *a);
        way == 0 ? end(begin(d)) : run(d);
        check_rectangle(a, POISON_INT);
        acc_shutdown(acc_device_discrete);
    }
}

TEST(updates_run_in_order_and_if_present_skips, DISCRETE)
{
    int a[4] = {1, 2, 3, 4}, absent = 9;
    acc_create(a, sizeof a);
    struct directive *d = directive(GW_UPDATE);
    d->site.flags = GW_IF_PRESENT;
    SECTION(d, GW_UPDATE_DEVICE, a, 0, 2);
    OBJECT(d, GW_UPDATE_SELF, absent);
    SECTION(d, GW_UPDATE_SELF, a, 1, 2);
    run(d);
    CHECK(a[1] == 2 && a[2] == POISON_INT && a[3] == 4 && absent == 9);
}

TEST(host_data_gives_device_addresses, DISCRETE)
{
    int a[20], b[4], absent, *p = b + 1, *q = acc_malloc(8);
    char *a_copy = acc_create(a + 10, 10 * sizeof *a);
    int *b_copy = acc_create(b, sizeof b);
    struct directive *d = directive(GW_HOST_DATA);
    d->site.flags = GW_IF_PRESENT;
    OBJECT(d, GW_USE_DEVICE, a);
    add_pointee(d, GW_USE_DEVICE, "p", p);
    add_pointee(d, GW_USE_DEVICE, "q", q);
    add_pointee(d, GW_USE_DEVICE, "null", NULL);
    OBJECT(d, GW_USE_DEVICE, absent);
    __gangway_use_device(&d->site, d->words);
    gw_word want[] = {(gw_word)a_copy - 10 * sizeof *a, (gw_word)(b_copy + 1), (gw_word)q, 0,
                      (gw_word)&absent};
    for (int i = 0; i < 5; i++)
        EQUAL(d->words[d->items[i].word], want[i]);
}

TEST(mapped_memory_stays_until_unmapped, DISCRETE)
{
    int a[2] = {1, 2}, *memory = acc_malloc(2 * sizeof a);
    acc_map_data(a, memory + 2, sizeof a);
    acc_update_device(a, sizeof a);
    acc_delete_finalize(a, sizeof a);
    acc_delete(a, sizeof a);
    CHECK(acc_deviceptr(a + 1) == memory + 3 && acc_hostptr(memory + 3) == a + 1);
    CHECK(!acc_hostptr(memory));
    acc_unmap_data(a);
    CHECK(!acc_is_present(a, 1));
    acc_memcpy_device(memory, memory + 3, sizeof(int));
    acc_memcpy_from_device(a, memory, sizeof(int));
    EQUAL(a[0], 2);
    acc_free(memory);
}

TEST(old_spellings_work, DISCRETE)
{
    int x = 4, y = 5;
    CHECK(acc_pcopyin(&x, sizeof x) == acc_present_or_copyin(&x, sizeof x));
    CHECK(acc_pcreate(&y, sizeof y) == acc_present_or_create(&y, sizeof y));
    CHECK(device_int(&x) == 4 && device_int(&y) == POISON_INT);
    acc_update_self_async(&y, sizeof y, 1);
    acc_async_wait(1);
    EQUAL(y, POISON_INT);
    x = 0;
    acc_copyout_finalize_async(&x, sizeof x, 2);
    acc_async_wait_all();
    EQUAL(x, 4);
}

TEST(recycled_memory_is_poisoned_again, DISCRETE)
{
    int x = 3;
    void *first = acc_copyin(&x, sizeof x);
    acc_delete(&x, sizeof x);
    CHECK(acc_create(&x, sizeof x) == first);
    EQUAL(device_int(&x), POISON_INT);
}

static void sum_snapshot(const gw_context *context, const gw_word *args)
{
    (void)context;
    int **rows = (int **)args[1];
    *(int *)args[0] = rows[0][1] + rows[1][2] + *(int *)args[2];
}

TEST(firstprivate_and_values_are_taken_at_the_directive, DISCRETE)
{
    static atomic_bool gate;
    int top[3] = {0, 1, 2}, bottom[3] = {0, 10, 20}, *rows[] = {top, bottom}, value = 300, sum;
    acc_create(top, sizeof top);
    struct directive *k = compute(sum_snapshot);
    pass_raw(k, &sum);
    pass_address(k, add_object(k, GW_FIRSTPRIVATE, "rows", rows, sizeof(int)));
    add_dimension(k, 0, 2, sizeof *rows);
    add_dimension(k, 1, 2, sizeof(int));
    last_item(k)->indirect = 1 << 1;
    pass_value(k, &value, sizeof value);
    block_queue(1, &gate);
    run(on_queue(k, 1));
    CHECK(!acc_is_present(bottom + 1, 1));
    top[1] = bottom[2] = value = 0;
    gate = true;
    acc_wait(1);
    EQUAL(sum, 321);
}
