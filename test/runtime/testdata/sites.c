#include "sites.h"

#include <pthread.h>
#include <sched.h>
#include <time.h>

struct directive *directive(int kind)
{
    static _Atomic(struct directive *) newest; /* keeps them reachable, for the leak checker */
    struct directive *d = calloc(1, sizeof *d);
    CHECK(d);
    d->site = (gw_site){.format = GW_FORMAT, .directive = kind, .file = "user.c", .function = "solve",
                        .line = 10, .end_line = 12, .word_count = MOST_PARAMS, .items = d->items,
                        .params = d->params, .variants = d->variants, .condition = GW_ABSENT,
                        .self = GW_ABSENT, .device_num = GW_ABSENT, .default_async = GW_ABSENT};
    d->variants[0] = (gw_variant){.async = GW_ABSENT, .wait = GW_ABSENT, .wait_device = GW_ABSENT,
                                  .schedule = "gang vector"};
    d->older = atomic_exchange(&newest, d);
    return d;
}

struct directive *compute(kernel *body)
{
    struct directive *d = directive(GW_PARALLEL);
    d->variants[0].cpu = body;
    return d;
}

int add_word(struct directive *d, gw_word value)
{
    CHECK((size_t)d->site.word_count < sizeof d->words / sizeof *d->words);
    d->words[d->site.word_count] = value;
    return d->site.word_count++;
}

int add_object(struct directive *d, int action, const char *name, void *base, size_t bytes)
{
    d->items[d->site.item_count] =
        (gw_item){.name = name, .action = action, .word = add_word(d, (gw_word)base), .parent = GW_ABSENT};
    add_word(d, 0);
    add_word(d, (gw_word)bytes);
    add_word(d, 0);
    return d->site.item_count++;
}

gw_item *last_item(struct directive *d)
{
    return &d->items[d->site.item_count - 1];
}

void add_dimension(struct directive *d, gw_word lower, gw_word length, gw_word stride)
{
    add_word(d, lower);
    add_word(d, length);
    add_word(d, stride);
    last_item(d)->rank++;
}

int add_section(struct directive *d, int action, const char *name, void *base, size_t element,
                gw_word lower, gw_word length)
{
    int item = add_object(d, action, name, base, element);
    add_dimension(d, lower, length, (gw_word)element);
    return item;
}

int add_pointee(struct directive *d, int action, const char *name, void *pointer)
{
    int item = add_object(d, action, name, pointer, 0);
    last_item(d)->flags = GW_IMPLICIT | GW_POINTEE;
    return item;
}

int add_member(struct directive *d, int action, const char *name, int parent, size_t offset)
{
    int item = add_pointee(d, action, name, NULL);
    last_item(d)->parent = parent;
    last_item(d)->offset = (gw_word)offset;
    return item;
}

void set_cell(struct directive *d, void *cell)
{
    d->words[last_item(d)->word + GW_CELL] = (gw_word)cell;
}

static void pass(struct directive *d, gw_param param, gw_word word)
{
    d->params[d->site.param_count] = param;
    d->words[d->site.param_count++] = word;
}

void infer_exactly(gw_inference *inference, gw_word low, gw_word high)
{
    for (int certainty = GW_POSSIBLE; certainty <= GW_FILLED; certainty++) {
        inference->ranges[certainty][0] = low;
        inference->ranges[certainty][1] = high;
    }
}

void pass_address(struct directive *d, int item)
{
    pass(d, (gw_param){GW_ADDRESS, item, 0}, d->words[d->items[item].word + GW_BASE]);
}

void pass_value(struct directive *d, void *value, size_t bytes)
{
    pass(d, (gw_param){GW_VALUE, GW_ABSENT, (int)bytes}, (gw_word)value);
}

void pass_raw(struct directive *d, void *address)
{
    pass(d, (gw_param){GW_RAW, GW_ABSENT, 0}, (gw_word)address);
}

void pass_cell(struct directive *d, void *cell, int item)
{
    pass(d, (gw_param){GW_POINTER_CELL, item, 0}, (gw_word)cell);
}

struct directive *on_queue(struct directive *d, int queue)
{
    d->variants[0].async = add_word(d, queue);
    return d;
}

struct directive *after_queue(struct directive *d, int queue)
{
    d->variants[0].wait = add_word(d, queue);
    d->variants[0].wait_count = 1;
    return d;
}

void run(struct directive *d)
{
    (d->variants[0].cpu ? __gangway_compute : __gangway_execute)(&d->site, d->words);
}

void *begin(struct directive *d)
{
    return __gangway_data_begin(&d->site, d->words);
}

void end(void *region)
{
    __gangway_data_end(&region);
}

static void increment_kernel(const gw_context *context, const gw_word *args)
{
    (void)context;
    for (gw_word i = args[0]; i < args[0] + args[1]; i++)
        ((int *)args[2])[i]++;
}

struct directive *increment(int first, int count)
{
    struct directive *d = compute(increment_kernel);
    pass_raw(d, (void *)(intptr_t)first);
    pass_raw(d, (void *)(intptr_t)count);
    return d;
}

void run_increment(struct directive *d, int item)
{
    pass_address(d, item);
    run(d);
}

int device_int(void *host)
{
    int value;
    acc_memcpy_from_device(&value, acc_deviceptr(host), sizeof value);
    return value;
}

void *device_pointer(void *cell)
{
    void *value;
    acc_memcpy_from_device(&value, acc_deviceptr(cell), sizeof value);
    return value;
}

static void gate_kernel(const gw_context *context, const gw_word *args)
{
    (void)context;
    while (!*(atomic_bool *)args[0])
        sched_yield();
}

void block_queue(int queue, atomic_bool *gate)
{
    struct directive *d = compute(gate_kernel);
    pass_raw(d, gate);
    run(on_queue(d, queue));
}

static void *open_gate(void *gate)
{
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    *(atomic_bool *)gate = true;
    return NULL;
}

void open_soon(atomic_bool *gate)
{
    pthread_t opener;
    EQUAL(pthread_create(&opener, NULL, open_gate, gate), 0);
    pthread_detach(opener);
}
