/* Pointers in device memory. */
#include "sites.h"

struct vector {
    int before;
    int *data;
    int after;
};

static void add_data(struct directive *d, int action, struct vector *v, int lower, int length)
{
    SECTION(d, action, v->data, lower, length);
    set_cell(d, &v->data);
}

static void touch_vector(const gw_context *context, const gw_word *args)
{
    (void)context;
    struct vector *v = (struct vector *)args[0];
    CHECK(acc_on_device(acc_device_discrete));
    v->before++, v->data[2]++, v->after++;
}

TEST(a_member_is_attached_whatever_the_clause_order, DISCRETE)
{
    for (int member_first = 0; member_first < 2; member_first++) {
        int a[4] = {0, 0, 5, 0};
        struct vector v = {1, a, 2};
        struct directive *d = directive(GW_DATA), *k = compute(touch_vector);
        if (member_first)
            add_data(d, GW_COPY, &v, 2, 2);
        OBJECT(d, GW_COPY, v);
        if (!member_first)
            add_data(d, GW_COPY, &v, 2, 2);
        void *region = begin(d);
        pass_address(k, OBJECT(k, GW_PRESENT, v));
        run(k);
        EQUAL(a[2], 5);
        end(region);
        CHECK(v.data == a && v.before == 2 && v.after == 3 && a[2] == 6);
    }
}

TEST(copies_step_around_attached_pointers, DISCRETE)
{
    int a[4];
    struct vector v = {1, a, 2};
    void *copy = acc_create(a, sizeof a);
    acc_copyin(&v, sizeof v);
    acc_attach((void **)&v.data);
    v.before = v.after = 7;
    acc_update_device(&v, sizeof v);
    acc_update_device((char *)&v.data + 3, 2);
    CHECK(device_pointer(&v.data) == copy && device_int(&v.before) == 7 && device_int(&v.after) == 7);
    v.before = v.after = 0;
    acc_copyout(&v, sizeof v);
    CHECK(v.data == a && v.before == 7 && v.after == 7);

    acc_copyin(&v, sizeof v);
    CHECK(device_pointer(&v.data) == a);
}

TEST(attach_and_detach_clauses_count, DISCRETE)
{
    int a[4];
    struct vector v = {0, a, 0};
    acc_copyin(&v, sizeof v);
    struct directive *enter = directive(GW_ENTER_DATA), *leave = directive(GW_EXIT_DATA);
    add_data(enter, GW_CREATE, &v, 1, 3);
    run(enter);
    void *attached = device_pointer(&v.data);
    EQUAL(attached, (gw_word)acc_deviceptr(a + 1) - sizeof(int));

    enter->items[0].action = GW_ATTACH;
    run(enter);
    run(enter);
    add_data(leave, GW_DETACH, &v, 0, 0);
    run(leave);
    CHECK(device_pointer(&v.data) == attached);
    leave->site.flags = GW_FINALIZE;
    run(leave);
    CHECK(device_pointer(&v.data) == a && acc_is_present(a + 1, 1));

    enter->site.directive = GW_DATA;
    void *region = begin(enter);
    CHECK(device_pointer(&v.data) == attached);
    end(region);
    CHECK(device_pointer(&v.data) == a);
}

static void add_rows(struct directive *d, int action, int **rows, int first, int count)
{
    add_object(d, action, "rows", rows, sizeof(int));
    add_dimension(d, first, count, sizeof *rows);
    add_dimension(d, 1, 2, sizeof(int));
    last_item(d)->indirect = 1 << 1;
}

static void number_rows(const gw_context *context, const gw_word *args)
{
    (void)context;
    int **rows = (int **)args[0];
    for (int i = 1; i < 4; i++)
        for (int j = 1; j < 3 && rows[i]; j++)
            rows[i][j] = 10 * i + j;
}

TEST(pointer_to_pointer_sections_map_each_row, DISCRETE)
{
    int storage[3][4] = {{0}}, *rows[4] = {storage[0], storage[2], NULL, storage[1]};
    struct directive *enter = directive(GW_ENTER_DATA), *update = directive(GW_UPDATE),
                     *leave = directive(GW_EXIT_DATA), *k = compute(number_rows);
    add_rows(enter, GW_CREATE, rows, 1, 3);
    run(enter);
    add_rows(k, GW_PRESENT, rows, 1, 3);
    pass_address(k, 0);
    run(k);
    add_rows(update, GW_UPDATE_SELF, rows, 1, 1);
    run(update);
    CHECK(storage[2][2] == 12 && storage[1][1] == 0);
    add_rows(leave, GW_COPYOUT, rows, 1, 3);
    run(leave);
    CHECK(storage[1][0] == 0 && storage[1][1] == 31 && storage[1][3] == 0);
    CHECK(rows[1] == storage[2] && !rows[2] && rows[3] == storage[1]);
    CHECK(!acc_is_present(rows + 1, 1) && !acc_is_present(&storage[1][1], 1));

    storage[1][1] = 0;
    k->items[0].action = GW_COPYOUT;
    run(k);
    CHECK(storage[1][1] == 31 && rows[3] == storage[1] && !acc_is_present(rows + 1, 1));
}

TEST(three_levels_of_pointers_keep_adjacent_rows_together, DISCRETE)
{
    int cells[8] = {0, 1, 2, 3, 4, 5, 6, 7}, *rows[4] = {cells, cells + 2, cells + 4, cells + 6};
    int **planes[2] = {rows, rows + 2};
    struct directive *d = directive(GW_DATA);
    add_object(d, GW_COPY, "planes", planes, sizeof(int));
    add_dimension(d, 0, 2, sizeof(void *));
    add_dimension(d, 0, 2, sizeof(void *));
    add_dimension(d, 0, 2, sizeof(int));
    last_item(d)->indirect = 1 << 1 | 1 << 2;
    void *region = begin(d);
    CHECK(device_pointer(&planes[1]) == acc_deviceptr(rows + 2));
    CHECK(device_pointer(&rows[3]) == acc_deviceptr(cells + 6));
    CHECK(acc_is_present(cells, sizeof cells) && device_int(cells + 7) == 7);
    end(region);
    CHECK(planes[1] == rows + 2 && rows[3] == cells + 6 && !acc_is_present(cells, 1));
}

static void first_four_ints(const gw_word *words, gw_inference *inference)
{
    (void)words;
    infer_exactly(inference, 0, 4 * sizeof(int));
}

static struct directive *follow_member(struct vector *v)
{
    struct directive *k = compute(touch_vector);
    pass_address(k, OBJECT(k, GW_COPY, *v));
    last_item(k)->flags = GW_IMPLICIT;
    add_member(k, GW_COPY, "v.data", 0, offsetof(struct vector, data));
    last_item(k)->infer = first_four_ints;
    return k;
}

TEST(a_followed_member_is_attached_when_its_target_is_present, DISCRETE)
{
    int a[4] = {0}, b[4] = {0};
    struct vector v = {0, a, 0};
    acc_copyin(&v, sizeof v);
    acc_copyin(a, sizeof a);
    run(follow_member(&v));
    CHECK(a[2] == 0 && device_int(a + 2) == 1);
    acc_update_self(&v, sizeof v);
    CHECK(v.data == a && v.after == 1);
    v.data = b;
    acc_update_device(&v, sizeof v);
    CHECK(device_pointer(&v.data) == b);
}

TEST(a_member_s_writes_come_back_through_a_read_only_alias, DISCRETE)
{
    int a[4] = {0};
    struct vector v = {0, a, 0};
    struct directive *k = follow_member(&v);
    OBJECT(k, GW_COPYIN, a);
    last_item(k)->flags = GW_IMPLICIT;
    run(k);
    EQUAL(a[2], 1);
}

static void touch_inner_vector(const gw_context *context, const gw_word *args)
{
    struct vector *v = *(struct vector **)args[0];
    CHECK(v != (void *)args[1] && v->data != (void *)args[2]);
    touch_vector(context, &(gw_word){(gw_word)v});
}

static void one_vector(const gw_word *words, gw_inference *inference)
{
    (void)words;
    infer_exactly(inference, 0, sizeof(struct vector));
}

TEST(followed_members_of_a_fresh_parent_are_mapped, DISCRETE)
{
    int a[4] = {0};
    struct vector v = {0, a, 0}, *outer = &v;
    struct directive *k = compute(touch_inner_vector);
    pass_address(k, OBJECT(k, GW_COPY, outer));
    pass_raw(k, &v);
    pass_raw(k, a);
    add_member(k, GW_COPY, "outer.v", 0, 0);
    last_item(k)->infer = one_vector;
    add_member(k, GW_COPY, "outer.v->data", 1, offsetof(struct vector, data));
    last_item(k)->infer = first_four_ints;
    run(k);
    CHECK(outer == &v && v.data == a && v.after == 1 && a[2] == 1 && !acc_is_present(a, 1));
}

static void swap_pointers(const gw_context *context, const gw_word *args)
{
    (void)context;
    int **p = (int **)args[0], **q = (int **)args[1], *old = *p;
    (*p)[2]++;
    *p = *q + 4;
    *q = old;
}

TEST(assigned_pointers_are_translated_back, DISCRETE)
{
    int a[4] = {0}, b[4] = {0}, *p = a, *q = b;
    struct directive *k = compute(swap_pointers);
    pass_cell(k, &p, SECTION(k, GW_COPY, p, 2, 2));
    pass_cell(k, &q, SECTION(k, GW_COPY, q, 0, 4));
    run(on_queue(k, 1));
    acc_wait(1);
    CHECK(p == b + 4 && q == a && a[2] == 1);
}

static void store_pointer(const gw_context *context, const gw_word *args)
{
    (void)context;
    *(void **)args[0] = (void *)args[1];
}

TEST(a_present_pointer_is_assigned_on_the_device, DISCRETE)
{
    int absent, *p = &absent, *memory = acc_malloc(4);
    acc_create(&p, sizeof p);
    struct directive *k = compute(store_pointer);
    pass_cell(k, &p, add_pointee(k, GW_COPY, "p", p));
    pass_raw(k, memory);
    run(k);
    CHECK(p == &absent && device_pointer(&p) == memory);
}
