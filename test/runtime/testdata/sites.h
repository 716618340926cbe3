/* Builds by hand the descriptors that the translator would write. */
#ifndef SITES_H
#define SITES_H

#include <gangway_abi.h>
#include <openacc.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

enum { MOST_PARAMS = 6 };

struct directive {
    gw_site site;
    gw_variant variants[2];
    gw_item items[8];
    gw_param params[MOST_PARAMS];
    gw_word words[96];
    struct directive *older;
};

typedef void kernel(const gw_context *context, const gw_word *args);

/* A directive at user.c:10 that lasts as long as the process, as a compiled one does. */
struct directive *directive(int kind);
struct directive *compute(kernel *body);

/* These return the index of the word or item that they add. */
int add_word(struct directive *d, gw_word value);
int add_object(struct directive *d, int action, const char *name, void *base, size_t bytes);
int add_section(struct directive *d, int action, const char *name, void *base, size_t element,
                gw_word lower, gw_word length);
int add_pointee(struct directive *d, int action, const char *name, void *pointer);
int add_member(struct directive *d, int action, const char *name, int parent, size_t offset);

#define OBJECT(d, action, x) add_object(d, action, #x, &(x), sizeof(x))
#define SECTION(d, action, a, lower, length)                                                       \
    add_section(d, action, #a "[" #lower ":" #length "]", a, sizeof *(a), lower, length)

/* Each of these changes the last item. */
void add_dimension(struct directive *d, gw_word lower, gw_word length, gw_word stride);
void set_cell(struct directive *d, void *cell);
gw_item *last_item(struct directive *d);

/* For a gw_item.infer: the region touches every byte of [low, high). */
void infer_exactly(gw_inference *inference, gw_word low, gw_word high);

void pass_address(struct directive *d, int item);
void pass_value(struct directive *d, void *value, size_t bytes);
void pass_raw(struct directive *d, void *address);
void pass_cell(struct directive *d, void *cell, int item);

struct directive *on_queue(struct directive *d, int queue);
struct directive *after_queue(struct directive *d, int queue);

/* Runs a compute construct or an executable directive. */
void run(struct directive *d);
void *begin(struct directive *d);
void end(void *region);

/* Adds 1 to count ints of an item from its element `first`, in a kernel. */
struct directive *increment(int first, int count);
void run_increment(struct directive *d, int item);

/* The device's value of an int or a pointer. */
int device_int(void *host);
void *device_pointer(void *cell);

/* Queues a kernel that blocks until *gate is set, so that later work is certainly pending. */
void block_queue(int queue, atomic_bool *gate);

/* Sets *gate from another thread, after long enough for a missing wait to show. */
void open_soon(atomic_bool *gate);

enum { POISON_INT = (int)0xe5e5e5e5u };

#endif
