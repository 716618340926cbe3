/* Data that no clause bounds. */
#include "sites.h"

static int infer_calls;

static void ints_2_to_6(const gw_word *words, gw_inference *inference)
{
    (void)words;
    infer_calls++;
    infer_exactly(inference, 2 * sizeof(int), 6 * sizeof(int));
}

static void nothing(const gw_word *words, gw_inference *inference)
{
    (void)words;
    infer_exactly(inference, 8, 0);
}

static void record_address(const gw_context *context, const gw_word *args)
{
    (void)context;
    *(gw_word *)args[0] = args[1];
}

static gw_word translated(int action, void *pointer, void (*infer)(const gw_word *, gw_inference *))
{
    gw_word seen;
    struct directive *k = compute(record_address);
    pass_raw(k, &seen);
    pass_address(k, add_pointee(k, action, "p", pointer));
    last_item(k)->infer = infer;
    run(k);
    return seen;
}

TEST(an_absent_target_is_mapped_by_its_inferred_range, DISCRETE)
{
    int a[8] = {0};
    struct directive *k = increment(2, 4);
    add_pointee(k, GW_COPY, "a", a);
    last_item(k)->infer = ints_2_to_6;
    run_increment(k, 0);
    CHECK(a[2] == 1 && a[5] == 1 && infer_calls == 1 && !acc_is_present(a + 2, 1));

    acc_copyin(a, sizeof a);
    run(k);
    CHECK(a[2] == 1 && device_int(a + 2) == 2);
}

TEST(a_declared_size_bounds_a_target, DISCRETE)
{
    int a[4] = {0};
    struct directive *k = increment(0, 4);
    OBJECT(k, GW_COPYIN, a);
    last_item(k)->flags = GW_IMPLICIT | GW_POINTEE;
    run_increment(k, 0);
    EQUAL(a[3], 0);
    last_item(k)->action = GW_COPY;
    run(k);
    EQUAL(a[3], 1);
}

TEST(overlapping_inferred_ranges_share_a_mapping, DISCRETE)
{
    int a[8] = {0};
    struct directive *k = increment(2, 4);
    add_pointee(k, GW_COPYIN, "p", a);
    last_item(k)->infer = ints_2_to_6;
    add_pointee(k, GW_COPY, "q", a + 2);
    last_item(k)->infer = ints_2_to_6;
    run_increment(k, 1);
    CHECK(a[3] == 0 && a[4] == 1 && a[7] == 1);
}

TEST(a_section_is_found_through_its_base, DISCRETE)
{
    int a[40];
    struct directive *d = directive(GW_ENTER_DATA);
    SECTION(d, GW_CREATE, a, 10, 5);
    SECTION(d, GW_CREATE, a, 20, 5);
    run(d);
    acc_create(a + 2, 4 * sizeof(int)); /* of several, the one that the region reaches */
    EQUAL(translated(GW_COPY, a, ints_2_to_6), (gw_word)acc_deviceptr(a + 2) - 2 * sizeof(int));
    acc_delete(a + 2, 4 * sizeof(int));
    acc_delete(a + 20, 5 * sizeof(int));
    EQUAL(translated(GW_COPY, a, NULL), (gw_word)acc_deviceptr(a + 10) - 10 * sizeof(int));
    acc_delete(a + 10, 5 * sizeof(int));
    EQUAL(translated(GW_NO_CREATE, a, NULL), a);
}

TEST(sections_of_one_pointer_lie_side_by_side_for_a_region, DISCRETE)
{
    int a[8] = {0};
    struct directive *d = directive(GW_ENTER_DATA);
    SECTION(d, GW_COPYIN, a, 0, 4);
    SECTION(d, GW_COPYIN, a, 4, 4);
    run(d);
    void *second = acc_deviceptr(a + 4);
    struct directive *k = increment(0, 8);
    run_increment(k, add_pointee(k, GW_COPY, "a", a));
    CHECK(device_int(a + 3) == 1 && device_int(a + 7) == 1 && a[7] == 0 && acc_deviceptr(a + 4) == second);
}

TEST(a_one_based_pointer_is_not_taken_for_its_neighbour, DISCRETE)
{
    int storage[8], *one_based = storage + 3;
    struct directive *d = directive(GW_ENTER_DATA);
    SECTION(d, GW_CREATE, storage, 0, 4);
    SECTION(d, GW_CREATE, one_based, 1, 4);
    run(d);
    EQUAL(translated(GW_COPY, one_based, NULL), (gw_word)acc_deviceptr(storage + 4) - sizeof(int));
}

TEST(a_target_is_found_by_part_of_its_range_or_by_its_end, DISCRETE)
{
    int a[8] = {0};
    gw_word copy = (gw_word)acc_copyin(a + 4, 2 * sizeof(int));
    struct directive *k = increment(2, 4);
    add_pointee(k, GW_COPY, "a", a);
    last_item(k)->infer = ints_2_to_6;
    run_increment(k, 0);
    CHECK(a[3] == 1 && a[4] == 0 && device_int(a + 4) == 1 && !acc_is_present(a + 3, 1));
    EQUAL(translated(GW_COPY, a + 6, NULL), copy + 2 * sizeof(int));
}

TEST(null_device_and_unused_pointers_pass_through, DISCRETE)
{
    int a[4], b[4], *memory = acc_malloc(sizeof a), *copy = acc_create(a, sizeof a);
    EQUAL(translated(GW_COPY, NULL, ints_2_to_6), 0);
    EQUAL(translated(GW_COPY, memory + 4, ints_2_to_6), memory + 4);
    EQUAL(translated(GW_PRESENT, copy + 1, ints_2_to_6), copy + 1);
    EQUAL(infer_calls, 0);
    EQUAL(translated(GW_COPY, b + 1, nothing), b + 1);
}

TEST(an_implicit_array_uses_the_hinted_section_or_any, DISCRETE)
{
    int a[30] = {0};
    acc_copyin(a + 5, sizeof(int));
    acc_copyin(a + 20, sizeof(int));
    struct directive *k = increment(20, 1);
    OBJECT(k, GW_COPY, a);
    last_item(k)->flags = GW_IMPLICIT;
    k->words[last_item(k)->word + GW_HINT] = 20 * sizeof(int);
    run_increment(k, 0);
    acc_delete(a + 5, sizeof(int));
    k->words[last_item(k)->word + GW_HINT] = 0;
    run(k);
    CHECK(a[20] == 0 && device_int(a + 20) == 2);
}

TEST(an_implicit_alias_does_not_override_a_clause, DISCRETE)
{
    int a[4] = {0};
    struct directive *k = increment(0, 4);
    add_pointee(k, GW_COPY, "p", a);
    SECTION(k, GW_COPYIN, a, 0, 4);
    run_increment(k, 0);
    EQUAL(a[0], 0);
}

TEST(present_accepts_a_pointer_that_is_itself_present, DISCRETE)
{
    int a[4], *p = a + 1;
    acc_copyin(&p, sizeof p);
    struct directive *d = directive(GW_DATA);
    add_pointee(d, GW_PRESENT, "p", p);
    last_item(d)->flags = GW_POINTEE;
    set_cell(d, &p);
    end(begin(d));
    int *copy = acc_create(a, sizeof a);
    void *region = begin(d);
    CHECK(device_pointer(&p) == copy + 1);
    end(region);
}
