/* Random sequences of mapping calls, against a model that is simple enough to be evidently right. */
#include "sites.h"

enum { CELLS = 48, SEEDS = 60, STEPS = 300, DEEPEST = 4 };

static int host[CELLS];

/* One entry per int. The cells of a mapping all carry its bounds, and its first has its counts. */
static struct cell {
    bool present;
    int first, end, structured, dynamic;
    int host, device;
} model[CELLS];

struct range {
    int first, end;
};

static struct cell *counts(struct range range)
{
    return &model[model[range.first].first];
}

/* A range that is wholly absent, or within one mapping. */
static struct range random_range(void)
{
    int first = random_below(CELLS), end = first + 1;
    const struct cell *cell = &model[first];
    for (int more = random_below(8); more > 0 && end < CELLS; more--, end++)
        if (cell->present ? end == cell->end : model[end].present)
            break;
    return (struct range){first, end};
}

static void model_copy(struct range range, bool up)
{
    for (struct cell *cell = model + range.first; cell < model + range.end; cell++)
        *(up ? &cell->device : &cell->host) = up ? cell->host : cell->device;
}

static void model_enter(struct range range, bool copy)
{
    if (model[range.first].present)
        return;
    for (int i = range.first; i < range.end; i++)
        model[i] = (struct cell){true, range.first, range.end, 0, 0, model[i].host, POISON_INT};
    if (copy)
        model_copy(range, true);
}

static void model_leave(struct range range, bool copy)
{
    const struct cell *head = counts(range);
    if (head->structured + head->dynamic > 0)
        return;
    if (copy)
        model_copy(range, false);
    for (int i = head->first; i < head->end; i++)
        model[i].present = false;
}

static void compare_with_model(void)
{
    acc_wait_all();
    for (int i = 0; i < CELLS; i++) {
        EQUAL(host[i], model[i].host);
        EQUAL(acc_is_present(host + i, sizeof(int)), model[i].present);
        if (!model[i].present)
            continue;
        EQUAL(device_int(host + i), model[i].device);
        CHECK(acc_hostptr(acc_deviceptr(host + i)) == host + i);
        EQUAL(acc_is_present(host + i, 2 * sizeof(int)), i + 1 < model[i].end);
    }
}

static void random_dynamic_call(struct range range, int queue)
{
    void *start = host + range.first;
    size_t bytes = (range.end - range.first) * sizeof(int);
    bool copy = random_below(2), present = model[range.first].present;
    int choice = present ? random_below(5) : 0;
    if (choice == 0) {
        (copy ? acc_copyin_async : acc_create_async)(start, bytes, queue);
        model_enter(range, copy);
        counts(range)->dynamic++;
    } else if (choice == 1) {
        (copy ? acc_update_device_async : acc_update_self_async)(start, bytes, queue);
        model_copy(range, copy);
    } else if (choice == 2) {
        (copy ? acc_copyout_finalize_async : acc_delete_finalize_async)(start, bytes, queue);
        counts(range)->dynamic = 0;
        model_leave(range, copy);
    } else {
        (copy ? acc_copyout_async : acc_delete_async)(start, bytes, queue);
        counts(range)->dynamic -= counts(range)->dynamic > 0;
        model_leave(range, copy);
    }
}

static void random_steps(int *steps, int depth, int queue);

/* A data construct around more steps, or a compute construct that changes its data. */
static void random_construct(struct range range, int *steps, int depth, int queue)
{
    static const int actions[] = {GW_COPY, GW_COPYIN, GW_COPYOUT, GW_CREATE, GW_PRESENT};
    int action = actions[random_below(model[range.first].present ? 5 : 4)];
    bool nests = depth < DEEPEST && random_below(2);
    struct directive *d = nests ? directive(GW_DATA) : increment(range.first, range.end - range.first);
    add_section(on_queue(d, queue), action, "host", host, sizeof(int), range.first, range.end - range.first);

    model_enter(range, action == GW_COPY || action == GW_COPYIN);
    counts(range)->structured++;
    if (nests) {
        void *region = begin(d);
        random_steps(steps, depth + 1, queue);
        end(region);
    } else {
        run_increment(d, 0);
        for (int i = range.first; i < range.end; i++)
            model[i].device++;
    }
    counts(range)->structured--;
    model_leave(range, action == GW_COPY || action == GW_COPYOUT);
}

static void random_steps(int *steps, int depth, int queue)
{
    while (--*steps > 0 && (depth == 0 || random_below(6))) {
        struct range range = random_range();
        int choice = random_below(8);
        if (choice < 4) {
            random_dynamic_call(range, queue);
        } else if (choice < 7) {
            random_construct(range, steps, depth, queue);
        } else {
            compare_with_model();
            for (int i = range.first; i < range.end; i++)
                host[i] = model[i].host = random_below(1000);
        }
    }
}

TEST(mapping_calls_agree_with_a_model, DISCRETE)
{
    for (int seed = 1; seed <= SEEDS; seed++) {
        seed_random(seed);
        int steps = STEPS;
        random_steps(&steps, 0, seed % 2 ? acc_async_sync : 1);
        compare_with_model();
        acc_shutdown(acc_device_discrete);
        for (int i = 0; i < CELLS; i++)
            model[i].present = false;
        EQUAL(acc_get_property(0, acc_device_discrete, acc_property_free_memory),
              acc_get_property(0, acc_device_discrete, acc_property_memory));
    }
}

TEST(attach_calls_agree_with_a_model, DISCRETE)
{
    enum { POINTERS = 6 };
    static int present[3], absent;
    int *copy = acc_create(present, sizeof present);
    void *targets[] = {present, present + 1, NULL, &absent}, *copies[] = {copy, copy + 1, NULL};
    void *cells[POINTERS] = {0}, *want_host[POINTERS] = {0}, *want_device[POINTERS] = {0};
    int count[POINTERS] = {0};
    acc_copyin(cells, sizeof cells);
    seed_random(1);
    for (int step = 0; step < 5000; step++) {
        int i = random_below(POINTERS), target = random_below(4), choice = random_below(6);
        if (choice < 2) {
            cells[i] = want_host[i] = targets[target];
            acc_attach(&cells[i]);
            if (targets[target] != &absent) {
                count[i] = want_device[i] == copies[target] ? count[i] + 1 : 1;
                want_device[i] = copies[target];
            }
        } else if (choice < 4) {
            (choice == 2 ? acc_detach : acc_detach_finalize)(&cells[i]);
            if (count[i] > 0 && (count[i] = choice == 2 ? count[i] - 1 : 0) == 0)
                want_device[i] = want_host[i];
        } else {
            (choice == 4 ? acc_update_device : acc_update_self)(cells + i, (POINTERS - i) * sizeof *cells);
            for (int j = i; j < POINTERS; j++)
                if (count[j] == 0)
                    want_device[j] = want_host[j] = choice == 4 ? want_host[j] : want_device[j];
        }
        for (int j = 0; j < POINTERS; j++)
            CHECK(cells[j] == want_host[j] && device_pointer(&cells[j]) == want_device[j]);
    }
}
