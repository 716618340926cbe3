/* What kernels built with -fsanitize=acc call. Only the checking runtime defines these functions. This is no
 * part of the object format: any change here renames GW_CHECK_FORMAT, so that other releases' objects do not link. */
#ifndef GW_CHECK_H
#define GW_CHECK_H

#include "gangway_abi.h"

#define GW_CHECK_FORMAT __gangway_check_format_2
void GW_CHECK_FORMAT(void);

enum gw_place_flag {
    GW_ATOMIC = 1 << 0,
    GW_UNSHARED = 1 << 1,  /* each iteration has a copy, as in a reduction */
    GW_CACHED = 1 << 2,    /* a scalar whose memory is written only when the region ends */
    GW_AGGREGATE = 1 << 3, /* a struct or array, which may be copied when only part has a value */
    GW_UPDATES = 1 << 4,   /* its statement stores a value that depends on the old one */
    GW_INVARIANT = 1 << 5, /* the loop around it does not choose the element */
    GW_BY_NAME = 1 << 6,   /* it follows no pointer */
    GW_IN_FORTRAN = 1 << 7,
    GW_PHASE = 1 << 8,     /* one of several gang loops in a parallel region */
    GW_ONLY_GANGS = 1 << 9 /* a loop that no workers or lanes share */
};

/* An access or a loop in the user's source. */
typedef struct gw_place {
    const char *file;
    int line, flags;
    /* An access, with \1 for each subscript, or "" if only its mapping can name it. For a loop, what the
     * compiler forgave in it. */
    const char *text;
    const char *detail; /* the variable; for a loop, the cure for what was forgiven */
    unsigned id, reported;
    const void *caller; /* for host code, whose line is looked up only for a report */
    /* The block that it reached last, while the runtime's epoch is this one. */
    struct {
        unsigned long epoch, start, count;
        gw_word cell_bytes;
        void *cells;
        int shift;
    } recent;
} gw_place;

/* These return nonzero if they have something to report, and need the subscripts for it. */
int __gangway_check_read(gw_place *place, const void *address, gw_word bytes);
int __gangway_check_write(gw_place *place, const void *address, gw_word bytes);
void __gangway_check_subscripts(int count, const gw_word *subscripts);
void __gangway_check_on_host(gw_place *place, const void *address, gw_word bytes, int writes);

void __gangway_check_loop(gw_place *loop, int several_gangs);
void __gangway_check_iteration(void);
void __gangway_check_loop_end(void);
void __gangway_check_forgiven(gw_place *place);
void __gangway_check_lost(gw_place *place);

/* A variable of device code begins its life. */
void __gangway_check_private(const void *address, gw_word bytes);

/* The words are the bytes in an element, then a lower bound and a stride in bytes for each subscript. A kernel
 * tells them of its arrays, and a constructor of the whole arrays that clauses name. */
void __gangway_check_shape(const void *address, const char *name, int count, const gw_word *words);
void __gangway_check_item(const gw_item *item, int count, const gw_word *words);

/* Memory that is neither the device's nor the program's, but the kernel's own. A size below 0 says that
 * a library has handed out some whose bounds are unknown. */
void __gangway_check_own(const void *address, gw_word bytes);
void *__gangway_check_allocate(const gw_context *context, gw_word bytes);
void __gangway_check_release(void *memory);

#ifndef GW_CHECKED
__attribute__((used)) static void (*const gw_check_format)(void) = GW_CHECK_FORMAT;

#define __gangway_allocate __gangway_check_allocate
#define __gangway_release __gangway_check_release

#define GW_COUNTED(...) (int)(sizeof((gw_word[]){__VA_ARGS__}) / sizeof(gw_word)), (gw_word[]){__VA_ARGS__}
#define GW_PLACE(file, line, flags, text, detail) static gw_place gw_here = {file, line, flags, text, detail}

#define GW_ACCESS(check, writes, address, bytes, file, line, flags, text, detail, ...) ({ \
    GW_PLACE(file, line, flags, text, detail); \
    if (__builtin_expect(!context->device, 0)) __gangway_check_on_host(&gw_here, address, bytes, writes); \
    else if (__builtin_expect(check(&gw_here, address, bytes), 0)) __gangway_check_subscripts(GW_COUNTED(__VA_ARGS__)); })
#define gw_check_read(...) GW_ACCESS(__gangway_check_read, 0, __VA_ARGS__)
#define gw_check_write(...) GW_ACCESS(__gangway_check_write, 1, __VA_ARGS__)

#define GW_ON_DEVICE(call) (context->device ? call : (void)0)
#define gw_check_loop(gangs, ...) ({ GW_PLACE(__VA_ARGS__); GW_ON_DEVICE(__gangway_check_loop(&gw_here, gangs)); })
#define gw_check_iteration() GW_ON_DEVICE(__gangway_check_iteration())
#define gw_check_loop_end() GW_ON_DEVICE(__gangway_check_loop_end())
#define gw_check_forgiven(...) ({ GW_PLACE(__VA_ARGS__); GW_ON_DEVICE(__gangway_check_forgiven(&gw_here)); })
#define gw_check_lost(...) ({ GW_PLACE(__VA_ARGS__); GW_ON_DEVICE(__gangway_check_lost(&gw_here)); })
#define gw_check_private(address, bytes) GW_ON_DEVICE(__gangway_check_private(address, bytes))
#define gw_check_shape(address, name, ...) GW_ON_DEVICE(__gangway_check_shape(address, name, GW_COUNTED(__VA_ARGS__)))
#define gw_check_own(address, bytes) GW_ON_DEVICE(__gangway_check_own(address, bytes))
#endif

#endif
