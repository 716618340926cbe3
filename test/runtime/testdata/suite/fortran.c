/* What the core does for Fortran: descriptors, clamped lengths and declared allocatables. */
#include "sites.h"

struct array {
    int *data;
    gw_word lower, upper;
};

struct parent {
    int before;
    struct array array;
    int after;
};

static void attach_array(struct parent *p)
{
    struct directive *d = directive(GW_ENTER_DATA);
    add_pointee(d, GW_ATTACH, "p%array", NULL);
    set_cell(d, &p->array);
    last_item(d)->flags = 3 << GW_DESCRIPTOR_SHIFT;
    run(d);
}

static struct parent on_device(struct parent *p)
{
    struct parent copy;
    acc_memcpy_from_device(&copy, acc_deviceptr(p), sizeof copy);
    return copy;
}

TEST(attaching_copies_a_descriptor_whenever_it_differs, DISCRETE)
{
    int a[4];
    struct parent p = {0, {a, 1, 4}, 0};
    void *copy = acc_create(a, sizeof a);
    acc_create(&p, sizeof p);
    attach_array(&p);
    CHECK(on_device(&p).array.data == copy && on_device(&p).array.upper == 4);
    EQUAL(on_device(&p).after, POISON_INT);
    p.array.lower = 0;
    attach_array(&p);
    CHECK(on_device(&p).array.data == copy && on_device(&p).array.lower == 0);
    acc_detach((void **)&p.array);
    CHECK(on_device(&p).array.data == copy);
    acc_detach((void **)&p.array);
    CHECK(on_device(&p).array.data == a);
}

/* The pool gives the second target the first one's memory, so only the host's pointer shows the change. */
TEST(a_descriptor_that_points_elsewhere_is_attached_afresh, DISCRETE)
{
    int a[4], b[4];
    struct parent p = {0, {a, 1, 4}, 0};
    acc_copyin(&p, sizeof p);
    void *copy = acc_create(a, sizeof a);
    attach_array(&p);
    acc_delete(a, sizeof a);
    CHECK(acc_create(b, sizeof b) == copy);
    p.array.data = b;
    attach_array(&p);
    acc_detach((void **)&p.array);
    CHECK(on_device(&p).array.data == b);
}

TEST(updates_step_around_a_whole_descriptor, DISCRETE)
{
    int a[4];
    struct parent p = {1, {a, 1, 4}, 2};
    void *copy = acc_create(a, sizeof a);
    acc_copyin(&p, sizeof p);
    attach_array(&p);
    p = (struct parent){3, {NULL, 7, 8}, 4};
    acc_update_device(&p, sizeof p);
    acc_update_device(&p.array.upper, sizeof p.array.upper);
    struct parent seen = on_device(&p);
    CHECK(seen.before == 3 && seen.after == 4 && seen.array.data == copy && seen.array.upper == 4);
    p.after = 0;
    acc_update_self(&p, sizeof p);
    CHECK(p.after == 4 && !p.array.data && p.array.upper == 8);
}

TEST(a_clamped_negative_length_is_empty, DISCRETE)
{
    int a[4] = {0};
    struct directive *d = directive(GW_ENTER_DATA);
    SECTION(d, GW_COPYIN, a, 2, -1);
    last_item(d)->flags = GW_CLAMPS;
    run(d);
    for (int i = 0; i < 4; i++)
        CHECK(!acc_is_present(&a[i], sizeof *a));
}

static void allocated(int *start, int count)
{
    __gangway_allocated((gw_word)start, count * (gw_word)sizeof *start, "a and more", 1);
}

TEST(a_declared_allocatable_is_on_every_device, DISCRETE "GANGWAY_DISCRETE_DEVICES=2")
{
    int a[4];
    acc_init_device(0, acc_device_discrete);
    allocated(a, 4);
    acc_delete_finalize(a, sizeof a);
    CHECK(acc_is_present(a, sizeof a));
    acc_shutdown(acc_device_discrete);
    for (int number = 0; number < 2; number++) {
        acc_set_device_num(number, acc_device_discrete);
        CHECK(acc_is_present(a, sizeof a));
        acc_create(a, sizeof a);
    }
    __gangway_freeing((gw_word)a);
    for (int number = 0; number < 2; number++) {
        acc_set_device_num(number, acc_device_discrete);
        CHECK(!acc_is_present(a, sizeof *a));
    }
}

TEST(a_declared_allocatable_replaces_stale_data, DISCRETE)
{
    int a[8];
    allocated(a, 3);
    acc_create(a + 5, 3 * sizeof *a);
    allocated(a + 2, 4);
    CHECK(acc_is_present(a + 2, 4 * sizeof *a) && !acc_is_present(a, 1) && !acc_is_present(a + 7, 1));
}

TEST(an_open_region_outlasts_a_freed_allocatable, DISCRETE)
{
    int a[4];
    allocated(a, 4);
    struct directive *d = directive(GW_DATA);
    OBJECT(d, GW_PRESENT, a);
    void *region = begin(d);
    __gangway_freeing((gw_word)a);
    CHECK(acc_is_present(a, sizeof a));
    end(region);
    CHECK(!acc_is_present(a, 1));
}

FAILS(a_declared_allocatable_is_named_in_errors, DISCRETE, "(?s).*only partly present.*it overlaps 'a' .*")
{
    int a[4] = {0};
    allocated(a, 2);
    acc_copyin(a, sizeof a);
}
