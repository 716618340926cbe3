/* The prelude of the kernels for the host's processor. It is compiled into each object, so it may
 * change freely between releases. It includes no system header, and all its names start with gw_. */
#ifndef GW_CPU_H
#define GW_CPU_H

#include "gangway_abi.h"

/* Ends the program with an error at a place such as "a.f90:7". */
void __gangway_stop(const void *place, const void *message) __attribute__((noreturn, cold));

/* Takes a piece of a Fortran output statement: `count` items, each a tag as in gangway_offload.h and then a long, a
 * double, an address, or the address and length of a text. `earlier` is 0, or what the first piece's call gave. */
long __gangway_write(long earlier, long is_last, long count, ...) __attribute__((cold));
/* These take the standard output or error by its file descriptor. */
int __gangway_fprintf(int stream, const char *format, ...) __attribute__((cold));
int __gangway_fflush(int stream);

#define GW_INLINE static inline __attribute__((always_inline))
#define GW_OUTLINED __attribute__((noinline))
/* Weak, because one source may be compiled twice into one program. */
#define GW_HIDDEN __attribute__((weak, visibility("hidden")))
#define GW_PUBLIC __attribute__((weak, visibility("default")))
#define GW_IMPORTED __attribute__((visibility("hidden")))

/* Large functions for the widest vectors have a build of their own, GW_TWINS, so that another core can compile them. It
 * exports nothing else. The build that calls them is GW_HAS_TWINS. */
#if defined GW_TWINS
#define GW_TWIN_ENTRY(name, symbol) GW_HIDDEN __typeof__(name) gw_twin_##name __asm__(symbol) __attribute__((alias(#name)));
#else
#define GW_TWIN_ENTRY(name, symbol)
#endif

/* The unit may be built twice. The plain build's entries then hand over to the wide one's where the
 * processor allows. A GW_PLAIN_ENTRY never does, and a GW_WIDE_ENTRY does nothing else. */
#define GW_ENTRY_OF(name) gw_entry_##name
#if defined GW_TWINS
#define GW_ENTRY(...)
#define GW_PLAIN_ENTRY(...)
#define GW_WIDE_ENTRY(...)
#elif defined GW_WIDE
#define GW_ENTRY(linkage, name, symbol, type, params, args) \
    GW_HIDDEN __typeof__(name) gw_wide_##name __asm__(symbol ".wide"); \
    __typeof__(type) gw_wide_##name params { return name args; }
#define GW_PLAIN_ENTRY(...)
#define GW_WIDE_ENTRY GW_ENTRY
#else
#define GW_PLAIN_ENTRY(linkage, name, symbol, type, params, args) \
    linkage __typeof__(name) gw_entry_##name __asm__(symbol); \
    __typeof__(type) gw_entry_##name params { return name args; }
#if defined GW_HAS_WIDE
#define GW_HAND_OVER(otherwise, linkage, name, symbol, type, params, args) \
    GW_IMPORTED __typeof__(name) gw_wide_##name __asm__(symbol ".wide"); \
    linkage __typeof__(name) gw_entry_##name __asm__(symbol); \
    __typeof__(type) gw_entry_##name params { return context->vector_bits >= 256 ? gw_wide_##name args : otherwise; }
#define GW_ENTRY(linkage, name, symbol, type, params, args) GW_HAND_OVER(name args, linkage, name, symbol, type, params, args)
#define GW_WIDE_ENTRY(...) GW_HAND_OVER((void)0, __VA_ARGS__)
#else
#define GW_ENTRY GW_PLAIN_ENTRY
#define GW_WIDE_ENTRY GW_PLAIN_ENTRY
#endif
#endif

#if defined GW_MANAGED && !defined GW_WIDE
__attribute__((constructor(101))) static void gw_expect_managed(void) { __gangway_expect_managed(); }
#endif
#if defined GW_SYNCHRONOUS && !defined GW_WIDE
__attribute__((constructor(101))) static void gw_forgo_queues(void) { __gangway_forgo_queues(); }
#endif

/* No iteration of the loop that follows touches memory that another writes. */
#ifdef __clang__
#define GW_LANES _Pragma("clang loop vectorize(assume_safety)")
#else
#define GW_LANES _Pragma("GCC ivdep")
#endif

struct gw_unknown;

#ifdef __SIZEOF_FLOAT128__
typedef __float128 gw_quad;
#define GW_QUAD(digits) digits##Q
#else
typedef long double gw_quad;
#define GW_QUAD(digits) digits##L
#endif

#define gw_min(x, y) ({ __auto_type gw_x = (x); __auto_type gw_y = (y); gw_x < gw_y ? gw_x : gw_y; })
#define gw_max(x, y) ({ __auto_type gw_x = (x); __auto_type gw_y = (y); gw_x > gw_y ? gw_x : gw_y; })
#define gw_square(x) ({ __auto_type gw_x = (x); gw_x * gw_x; })

/* Gangs and threads. */

GW_INLINE long gw_gang_number(const gw_context *context, int dim) { return context->gang[dim]; }
GW_INLINE long gw_gang_count(const gw_context *context, int dim) { return context->gangs[dim]; }

GW_INLINE int gw_on_device(const gw_context *context, int type) {
    enum { host = 2, not_host = 3 };
    return type == not_host ? context->device_type != host : type == context->device_type;
}

/* The gangs in one dimension of a region that each of them runs. Below 1 asks for the default. */
GW_INLINE long gw_gangs(const gw_context *context, int dim, long asked) {
    return context->local ? 1 : asked > 0 ? asked : dim == 0 ? context->threads : 1;
}

/* The context of gang `number` in a grid of gangs that each run a whole region. */
GW_INLINE gw_context gw_gang(const gw_context *context, long number, long x, long y, long z) {
    gw_context gang = *context;
    gang.threads = 1;
    gang.gang[0] = number % x, gang.gang[1] = number / x % y, gang.gang[2] = number / x / y;
    gang.gangs[0] = x, gang.gangs[1] = y, gang.gangs[2] = z;
    return gang;
}

/* How many iterations each gang takes in turn. */
GW_INLINE long gw_chunk(const gw_context *context, int dim, long trips, long asked) {
    long gangs = context->gangs[dim];
    return gangs > 1 && asked > 0 ? asked : trips > gangs ? (trips - 1) / gangs + 1 : 1;
}

/* How many parts to cut a loop into. Each thread must have enough work to repay waking it. */
GW_INLINE long gw_parts(const gw_context *context, long trips, double work, long most, long per_thread) {
    long threads = context->threads;
    double least = (double)context->fork_threshold;
    if (most > 0 && most < threads) threads = most, per_thread = 1;
    if (work < least * (double)threads) threads = work < 2 * least ? 1 : (long)(work / least), per_thread = 1;
    long parts = threads > 1 ? threads * per_thread : 1;
    return parts < trips ? parts : trips;
}

/* The first iteration of a part. Parts of at least `least` iterations hold whole vectors. */
GW_INLINE long gw_split(long trips, long parts, long part, long least) {
    if (part == 0 || part == parts) return part ? trips : 0;
    long longer = trips % parts, first = part * (trips / parts) + (part < longer ? part : longer);
    return trips / parts < least ? first : first & -8L;
}

GW_INLINE void gw_run(const gw_context *context, gw_part *body, const void *frame, long parts) {
    if (parts == 1) body(context, frame, 0);
    if (parts > 1) __gangway_fork(context, body, frame, parts);
}

#define gw_phases(context, args, kernel) ({ static int gw_forks; __gangway_phases(context, args, kernel, &gw_forks); })

/* What a nest should do about its data: 0 nothing, as it fits the caches; 1 prefetch it; 2 also write past the caches.
 * That loses on data that nearly fits, and on rows of so few iterations that many lines are written in part. */
GW_INLINE long gw_traffic(const gw_context *context, double bytes, long own_cache, long row_trips) {
    if (bytes < (double)own_cache * (double)context->threads) return 0;
    double cache = (double)__gangway_cache_bytes();
    return bytes < cache ? 0 : bytes < 1.5 * cache || row_trips < 512 ? 1 : 2;
}

/* Storage. */

typedef struct gw_scratch {
    void *heap;
    char small[1024] __attribute__((aligned(64)));
} gw_scratch;

GW_INLINE void *gw_reserve(const gw_context *context, gw_scratch *scratch, long bytes) {
    scratch->heap = bytes > (long)sizeof scratch->small ? __gangway_allocate(context, bytes) : 0;
    return scratch->heap ? scratch->heap : scratch->small;
}

static inline void gw_release(gw_scratch *scratch) {
    if (scratch->heap) __gangway_release(scratch->heap);
}

#define GW_SCRATCH __attribute__((cleanup(gw_release))) gw_scratch

GW_INLINE void *gw_global(const gw_context *context, void *host, const char *name, int constant) {
    return context->device ? __gangway_global(context, host, name, constant) : host;
}

/* Extends a range of bytes, which may be empty, to cover another. */
GW_INLINE void gw_widen(gw_word range[2], long low, long high) {
    int empty = range[0] == range[1];
    if (low >= high) return;
    if (empty || low < range[0]) range[0] = low;
    if (empty || high > range[1]) range[1] = high;
}

/* Overlap among the rows of tables of pointers. A table runs from address `from` up to `to`, and each
 * of its rows is used from byte `low` up to `high`. Without memory to sort in, the answer is no. */

extern void gw_qsort(void *, unsigned long, unsigned long, int (*)(const void *, const void *)) __asm__("qsort");

static inline int gw_by_address(const void *x, const void *y) {
    return (*(const long *)x > *(const long *)y) - (*(const long *)x < *(const long *)y);
}

static inline long *gw_sorted_rows(long from, long to) {
    long count = (to - from) / 8, sorted = 1, *rows = __builtin_malloc((unsigned long)(to - from));
    if (!rows) return 0;
    __builtin_memcpy(rows, (const void *)from, (unsigned long)(to - from));
    for (long i = 1; i < count; i++) sorted &= rows[i - 1] <= rows[i];
    if (!sorted) gw_qsort(rows, (unsigned long)count, 8, gw_by_address);
    return rows;
}

static inline int gw_rows_distinct(long from, long to, long low, long high) {
    if (from >= to || low >= high) return 1;
    long *rows = gw_sorted_rows(from, to);
    int distinct = rows != 0;
    for (long i = 1; distinct && i < (to - from) / 8; i++) distinct = rows[i] - rows[i - 1] >= high - low;
    __builtin_free(rows);
    return distinct;
}

static inline int gw_rows_apart(long from, long to, long low, long high, long from2, long to2, long low2, long high2) {
    long origin = 0;
    if (from2 == 0) from2 = (long)&origin, to2 = from2 + 8;
    if (from >= to || low >= high || from2 >= to2 || low2 >= high2) return 1;
    long *rows = gw_sorted_rows(from, to), *rows2 = gw_sorted_rows(from2, to2);
    int apart = rows && rows2;
    for (long i = 0, j = 0; apart && i < (to - from) / 8 && j < (to2 - from2) / 8;) {
        if (rows[i] + high <= rows2[j] + low2) i++;
        else if (rows2[j] + high2 <= rows[i] + low) j++;
        else apart = 0;
    }
    __builtin_free(rows), __builtin_free(rows2);
    return apart;
}

/* Atomics. OpenACC promises no ordering between them. */

#define gw_plain(target) __typeof__((void)0, *(target))
#define gw_atomic_load(target) \
    ({ gw_plain(target) gw_value; __atomic_load(target, &gw_value, __ATOMIC_RELAXED); gw_value; })
#define gw_atomic_store(target, value) \
    ({ gw_plain(target) gw_value = (value); __atomic_store(target, &gw_value, __ATOMIC_RELAXED); })
#define gw_atomic_replace(target, old, value) \
    ({ gw_plain(target) gw_value = (value); \
       __atomic_compare_exchange(target, old, &gw_value, 1, __ATOMIC_RELAXED, __ATOMIC_RELAXED); })
#define gw_atomic_fetch_add(target, value) __atomic_fetch_add(target, value, __ATOMIC_RELAXED)
#define gw_atomic_fetch_sub(target, value) __atomic_fetch_sub(target, value, __ATOMIC_RELAXED)
#define gw_atomic_fetch_and(target, value) __atomic_fetch_and(target, value, __ATOMIC_RELAXED)
#define gw_atomic_fetch_or(target, value) __atomic_fetch_or(target, value, __ATOMIC_RELAXED)
#define gw_atomic_fetch_xor(target, value) __atomic_fetch_xor(target, value, __ATOMIC_RELAXED)

/* An update of element `slot`, which goes to a thread's own window if it falls there. */
#define GW_TALLY(op, start, window, size, slot, amount) ({ \
    long gw_slot = (slot); \
    gw_plain(start) gw_amount = (amount); \
    if (__builtin_expect((unsigned long)gw_slot < (unsigned long)(size), 1)) { \
        (window)[gw_slot] = (window)[gw_slot] op gw_amount; \
    } else { \
        __asm__("" : "+r"(gw_slot)); /* so that the usual way computes nothing for this one */ \
        gw_plain(start) gw_old = gw_atomic_load((start) + gw_slot); \
        while (!gw_atomic_replace((start) + gw_slot, &gw_old, gw_old op gw_amount)) {} \
    } })
#define gw_tally_add(...) GW_TALLY(+, __VA_ARGS__)
#define gw_tally_or(...) GW_TALLY(|, __VA_ARGS__)
#define gw_tally_xor(...) GW_TALLY(^, __VA_ARGS__)

/* Counts the elements of a window, less most of the zeros at its end. */
static inline long gw_used(const void *window, long count, long bytes) {
    typedef unsigned long word __attribute__((may_alias, aligned(1)));
    enum { words = 64 };
    for (long step = words * 8 / bytes; count >= step; count -= step) {
        const word *last = (const word *)((const char *)window + count * bytes) - words;
        unsigned long bits = 0;
        for (int i = 0; i < words; i++) bits |= last[i];
        if (bits) break;
    }
    return count;
}

/* Maths. GCC calls glibc's vector forms of functions declared `simd`; under other names it also cannot
 * merge sin and cos into sincos, which it would not vectorise. Clang gets them by a flag. */

#if defined GW_VECTOR_MATH && !defined __clang__
#define GW_MATH(type, name, params, args) \
    __attribute__((simd("notinbranch"), const, nothrow, leaf)) type gw_math_##name params __asm__(#name);
#else
#define GW_MATH(type, name, params, args) \
    GW_INLINE type gw_math_##name params { return __builtin_##name args; }
#endif

#define GW_MATH_OF(type, f) \
    GW_MATH(type, exp##f, (type x), (x)) \
    GW_MATH(type, log##f, (type x), (x)) \
    GW_MATH(type, sin##f, (type x), (x)) \
    GW_MATH(type, cos##f, (type x), (x)) \
    GW_MATH(type, pow##f, (type x, type y), (x, y)) \
    GW_INLINE type gw_math_fmin##f(type x, type y) { return ((x < y) | (y != y)) ? x : y; } \
    GW_INLINE type gw_math_fmax##f(type x, type y) { return ((x > y) | (y != y)) ? x : y; }

GW_MATH_OF(double, )
GW_MATH_OF(float, f)

#endif
