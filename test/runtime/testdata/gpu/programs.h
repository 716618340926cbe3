/* Device code written by hand, for whichever GPU is current, and regions that run it. */
#ifndef PROGRAMS_H
#define PROGRAMS_H

#include "../sites.h"

/* Each kernel takes an address `data`, and integers `count` and `value`. */
enum {
    ADD,   /* adds value to count ints */
    SAY,   /* count threads log the record at data */
    CALL,  /* stores what library.c's routine gives: its static, which starts as 100, plus two globals */
    PROBE, /* each of count threads uses both ends of its stack, and stores the lock word plus stack_bytes */
    KERNEL_COUNT
};

extern int library_variable;          /* 20 at first */
extern const int library_constant[2]; /* 3 is the element used */

/* A case may change these before it runs a region. */
struct programs {
    gw_program user, library;
    gw_kernel kernels[KERNEL_COUNT];
    gw_import import, library_import;
    gw_routine routine;
    gw_offload offloads[KERNEL_COUNT][2];
};
struct programs *programs(void);

/* A region that runs one kernel on `data`, which its clause names. */
struct directive *gpu_region(int kernel, int action, void *data, size_t bytes, gw_word count, gw_word value);

/* What a launcher does, with that region's args. */
void launch_kernel(const gw_context *context, int kernel, gw_word data, gw_word count, gw_word value);

/* Runs a region in which each of `threads` logs a format and one integer. */
void say(int queue, gw_word threads, int kind, const char *format, gw_word argument);

#define AT "user.c:10: error: "
#define GPU "(?:nvidia|radeon|opencl) 0"

#endif
