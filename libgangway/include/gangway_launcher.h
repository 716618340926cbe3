/* The prelude of the launchers: the host code that runs a region on a GPU. Like gangway_cpu.h, it is
 * compiled into each object, and may change freely between releases. */
#ifndef GW_LAUNCHER_H
#define GW_LAUNCHER_H

#include "gangway_cpu.h"

typedef void *gw_address;

GW_INLINE gw_shape gw_plan(const gw_context *context, int kernel, long x, long y, long z, long gangs, long workers,
                           long lanes, long thread_bytes, long worker_bytes, long gang_bytes) {
    gw_shape shape = {kernel, {x, y, z}, gangs, workers, lanes, thread_bytes, worker_bytes, gang_bytes, {0}, {0}};
    __gangway_shape(context, &shape);
    return shape;
}

/* Counts a launch's threads, workers or gangs, for the levels 0, 1 and 2. */
GW_INLINE long gw_teams(const gw_shape *shape, int level) {
    long gangs = shape->grid[0] * shape->grid[1] * shape->grid[2];
    return level == 2 ? gangs : gangs * shape->block[1] * (level == 1 ? 1 : shape->block[0] * shape->block[2]);
}

#define gw_launch(context, shape, arguments) __gangway_launch(context, shape, &(arguments), sizeof(arguments))

GW_INLINE long gw_mapped_edge(const gw_context *context, long base, int high) {
    gw_word range[2];
    __gangway_extent(context, base, range);
    return range[high];
}

/* For gw_item.infer. */

/* Adds a range that is known with some certainty. */
GW_INLINE void gw_reaches(gw_inference *inference, int certainty, long low, long high) {
    gw_word *filled = inference->ranges[GW_FILLED];
    gw_widen(inference->ranges[GW_POSSIBLE], low, high);
    if (certainty >= GW_CERTAIN) gw_widen(inference->ranges[GW_CERTAIN], low, high);
    if (certainty == GW_FILLED && (filled[0] == filled[1] || (low <= filled[1] && filled[0] <= high)))
        gw_widen(filled, low, high);
}

/* Gives the address of the value that a kernel will find at a host address. */
#define gw_current(inference, address) \
    ((__typeof__(&*(address)))(inference)->read(inference, (const void *)(address), sizeof *(address), \
                                            (long double[2]){0}))

/* Passes on the value of an unsigned integer of so many bytes. */
GW_INLINE long gw_unsigned(gw_inference *inference, long value, int bytes) {
    inference->wraps |= (int)((unsigned long)value >> (8 * bytes - 1));
    return value;
}

/* The tests on tables of pointers, for tables in device memory. */

static inline long gw_fetch_rows(const gw_context *context, long from, long to) {
    void *rows = __gangway_allocate(context, to > from ? to - from : 8);
    if (to > from) __gangway_fetch(context, rows, from, to - from);
    return (long)rows;
}

static inline int gw_rows_distinct_on_device(const gw_context *context, long from, long to, long low, long high) {
    long rows = gw_fetch_rows(context, from, to);
    int distinct = gw_rows_distinct(rows, rows + (to - from), low, high);
    __gangway_release((void *)rows);
    return distinct;
}

static inline int gw_rows_apart_on_device(const gw_context *context, long from, long to, long low, long high, long from2,
                                          long to2, long low2, long high2) {
    long rows = gw_fetch_rows(context, from, to), rows2 = from2 ? gw_fetch_rows(context, from2, to2) : 0;
    int apart = gw_rows_apart(rows, rows + (to - from), low, high, rows2, rows2 + (to2 - from2), low2, high2);
    __gangway_release((void *)rows), __gangway_release((void *)rows2);
    return apart;
}

#endif
