
/* What all GPUs share. */

typedef struct gw_header { long device_type, table, log, lock, stack, stack_bytes; } gw_header;

/* Where code is running. */
typedef struct gw_place {
    gw_header header;
    GW_SLOTS_TYPE slots;
    long stack_used;
    int *failed; /* the thread's own note, in a kernel that can fail */
    long gang[3], gangs[3]; /* 0 of 1, unless gangs each run a whole region */
} gw_place;

/* Types that kernels can only hold. */
typedef struct gw_wide { long low, high; } __attribute__((aligned(16))) gw_wide;
typedef struct gw_wide_pair { gw_wide re, im; } gw_wide_pair;
struct gw_unknown;

#define gw_lane() ((long)gw_thread_at(0))
#define gw_lanes() ((long)gw_block_size(0))
#define gw_worker() ((long)gw_thread_at(1))
#define gw_workers() ((long)gw_block_size(1))
#define gw_thread() ((long)((gw_thread_at(2) * gw_block_size(1) + gw_thread_at(1)) * gw_block_size(0) + gw_thread_at(0)))
#define gw_threads() ((long)(gw_block_size(0) * gw_block_size(1) * gw_block_size(2)))
#define gw_block() (((long)gw_block_at(2) * (long)gw_grid_size(1) + (long)gw_block_at(1)) * (long)gw_grid_size(0) + (long)gw_block_at(0))
#define gw_blocks() ((long)gw_grid_size(0) * (long)gw_grid_size(1) * (long)gw_grid_size(2))
#define gw_first(d) ((long)gw_block_at(d) * gw_block_size(d) + gw_thread_at(d))
#define gw_stride(d) ((long)gw_grid_size(d) * gw_block_size(d))

GW_INLINE gw_place gw_new_place(gw_header header, GW_SLOTS_TYPE slots) {
    gw_place place = {header, slots, 0, 0, {0, 0, 0}, {1, 1, 1}};
    return place;
}
#define gw_enter(header) gw_new_place(header, GW_SLOTS)

GW_INLINE int gw_on_device(gw_place context, int type) { return type == 3 /* not_host */ || type == context.header.device_type; }
#define gw_table(context, index) (((GW_GLOBAL long *)context.header.table)[index])

/* Failures. The runtime defines the first macro if a routine that it joins from another file can fail. */

#ifndef GW_IMPORTS_MAY_FAIL
#define GW_IMPORTS_MAY_FAIL 0
#endif
#define gw_imports_may_fail() GW_IMPORTS_MAY_FAIL
#define gw_watch_failure(context) int gw_failed = 0; context.failed = &gw_failed
#define gw_note_failure(context) (*context.failed = 1)
#define gw_has_failed(context) (*context.failed)

/* Gangs that each run a whole region. */

GW_INLINE gw_place gw_gang(gw_place context, long number, long x, long y, long z) {
    context.gang[0] = number % x, context.gang[1] = number / x % y, context.gang[2] = number / x / y;
    context.gangs[0] = x, context.gangs[1] = y, context.gangs[2] = z;
    return context;
}
#define gw_gang_number(context, dim) context.gang[dim]
#define gw_gang_count(context, dim) context.gangs[dim]

GW_INLINE long gw_chunk_of(long gangs, long trips, long asked) {
    return gangs > 1 && asked > 0 ? asked : trips > gangs ? (trips - 1) / gangs + 1 : 1;
}
#define gw_chunk(context, dim, trips, asked) gw_chunk_of(context.gangs[dim], trips, asked)

/* The stacks in global memory. A team uses that of its first thread. */

GW_INLINE long gw_stack_top(gw_place context, long number_in_team) {
    return context.header.stack + (gw_block() * gw_threads() + gw_thread() - number_in_team) * context.header.stack_bytes + context.stack_used;
}
GW_INLINE gw_place gw_push(gw_place context, long bytes) {
    context.stack_used += bytes > 0 ? (bytes + 15) & -16L : 0;
    return context;
}
GW_INLINE long gw_stack_used(gw_place context) { return context.stack_used; }
GW_INLINE long gw_stack_overflows(gw_place context) { return context.stack_used > context.header.stack_bytes; }

/* The lock, for atomics that are wider than a word. */

/* Gives x, by a way that no compiler sees through. */
GW_INLINE long gw_hidden(long x) {
    volatile long kept = x;
    return kept;
}
GW_INLINE int gw_try_lock(gw_place context) {
    int held = gw_atomic_replace32((GW_GLOBAL unsigned *)context.header.lock, 0u, 1u) == 0;
    gw_fence();
    return held;
}
/* The lock is released only once the operations that gave `results` are complete. */
GW_INLINE void gw_unlock(gw_place context, long results) {
    gw_fence();
    gw_atomic_swap32((GW_GLOBAL unsigned *)context.header.lock, (unsigned)(gw_hidden(results) != results));
}

/* The log. To open a record gives the address of its items, or 0 if there is no room. */

GW_INLINE void gw_log_word(long at, long word) { *(GW_GLOBAL long *)at = word; }
GW_INLINE void gw_log_literal(long at, GW_CONSTANT char *text) {
    for (long i = 0; (((GW_GLOBAL char *)at)[i] = text[i]) != 0; i++) {}
}
GW_INLINE long gw_log_ticket(gw_place context) {
    return 1 + (long)gw_atomic_add32((GW_GLOBAL unsigned *)context.header.log + 3, 1u);
}
GW_INLINE long gw_log_open(gw_place context, int kind, long bytes) {
    GW_GLOBAL unsigned *used = (GW_GLOBAL unsigned *)context.header.log, *capacity = used + 1, *failed = used + 2;
    if (kind >= 1 && kind <= 3) gw_atomic_swap32(failed, 1u);
    if (gw_atomic_load32(used) > *capacity) return 0;
    long at = gw_atomic_add32(used, (unsigned)(bytes > *capacity ? *capacity + 8 : bytes)), record = context.header.log + 16 + at;
    if (at < *capacity) gw_log_word(record, at + bytes <= *capacity ? bytes + ((long)kind << 32) : 0);
    return at + bytes <= *capacity ? record + 8 : 0;
}

/* Arithmetic. The integer functions take any width in 64 bits. */

#define gw_inf() gw_float_of_bits(0x7f800000u)
#define gw_nan() gw_float_of_bits(0x7fc00000u)

#define GW_ORDERED(name, T) \
    GW_INLINE T gw_min_##name(T x, T y) { return x < y ? x : y; } \
    GW_INLINE T gw_max_##name(T x, T y) { return x > y ? x : y; }
#define GW_REAL(T, f) \
    GW_ORDERED(T, T) \
    typedef struct gw_complex_##T { T re, im; } gw_complex_##T; \
    GW_INLINE T gw_square##f(T x) { return x * x; } \
    GW_INLINE T gw_powi##f(T x, int n) { \
        T power = 1; \
        for (unsigned left = n < 0 ? -(unsigned)n : n; left; left /= 2, x *= x) power = left % 2 ? power * x : power; \
        return n < 0 ? 1 / power : power; \
    }
GW_ORDERED(int, int)
GW_ORDERED(long, long)
GW_ORDERED(ulong, unsigned long)
GW_REAL(float, f)
#ifdef GW_DOUBLES
GW_REAL(double, )
#endif

GW_INLINE unsigned long gw_popcount(unsigned long x, int bits) { return gw_ones(x); }
GW_INLINE unsigned long gw_parity(unsigned long x, int bits) { return gw_ones(x) & 1; }
GW_INLINE unsigned long gw_clz(unsigned long x, int bits) { return gw_leading_zeros(x) - (64 - bits); }
GW_INLINE unsigned long gw_ctz(unsigned long x, int bits) { return gw_ones((x & -x) - 1); }
GW_INLINE unsigned long gw_ffs(unsigned long x, int bits) { return x ? gw_ctz(x, bits) + 1 : 0; }
GW_INLINE unsigned long gw_clrsb(unsigned long x, int bits) { return gw_clz(x >> (bits - 1) ? ~x & (~0ul >> (64 - bits)) : x, bits) - 1; }
GW_INLINE unsigned long gw_bswap(unsigned long x, int bits) {
    unsigned long swapped = 0;
    for (int done = 0; done < bits; done += 8) swapped = swapped << 8 | (x >> done & 0xff);
    return swapped;
}

/* The Bessel functions, which OpenCL lacks. They are right to about 1e-15 of the size of their oscillation. */

#ifdef GW_DOUBLES
typedef struct gw_bessels { double j0, j1, y0, y1, jn; } gw_bessels;

/* Hankel's expansion, for x >= 25. */
GW_INLINE gw_bessels gw_bessels_far(double x) {
    double p0 = 1, q0 = 0, p1 = 1, q1 = 0, term0 = 1, term1 = 1;
    for (int k = 1; k <= 24; k++) {
        double odd = 2 * k - 1, step = (k % 2 ? 1 : -1) / (8 * x * k);
        term0 *= -odd * odd * step;
        term1 *= (4 - odd * odd) * step;
        if (k % 2) q0 += term0, q1 += term1;
        else p0 += term0, p1 += term1;
    }
    double size = 0.56418958354775628695 / sqrt(x), c = size * (cos(x) + sin(x)), s = size * (sin(x) - cos(x));
    gw_bessels all = {p0 * c - q0 * s, p1 * s + q1 * c, p0 * s + q0 * c, q1 * s - p1 * c, 0};
    return all;
}

/* Miller's recurrence from a high order down, and Neumann's series for the second kind. It takes x >= 1e-9. */
GW_INLINE gw_bessels gw_bessels_near(int n, double x) {
    double most = n > x ? n : x, above = 0, here = 1e-100, norm = 0, even = 0, odd = 0, jn = 0;
    for (long k = (long)(most + 20 + 8 * sqrt(most)); k > 0; k--) {
        double half_k = k / 2, sign = k / 2 % 2 ? -1 : 1, below = 2 * k / x * here - above;
        if (k % 2 == 0) norm += 2 * here, even += sign * here / half_k;
        else if (k > 1) odd += sign * k * here / (half_k * (half_k + 1));
        if (k == n) jn = here;
        double scale = fabs(below) > 1e100 ? 1e-100 : 1;
        above = scale * here, here = scale * below;
        norm *= scale, even *= scale, odd *= scale, jn *= scale;
    }
    norm += here;
    double j0 = here / norm, j1 = above / norm, lead = log(x / 2) + 0.57721566490153286061;
    gw_bessels all = {j0, j1, 0.63661977236758134308 * (lead * j0 - 2 * even / norm),
                      0.63661977236758134308 * ((lead - 1) * j1 - j0 / x - odd / norm), jn / norm};
    return all;
}

/* Goes up from the orders 0 and 1. */
GW_INLINE double gw_bessel_up(int n, double x, double here, double above) {
    for (int k = 1; k <= n; k++) {
        double next = fabs(above) < gw_inf() ? 2.0 * k / x * above - here : above;
        here = above, above = next;
    }
    return here;
}

GW_INLINE double gw_bessel_j(int order, double at) {
    int n = order < 0 ? -order : order;
    double x = fabs(at), value = n % 2 && (at < 0) != (order < 0) ? -1 : 1;
    if (!(x < gw_inf())) return x == x ? 0 : x;
    if (x < 1e-9) {
        for (int k = 1; k <= n; k++) value *= x / (2.0 * k);
        return value;
    }
    if (x >= 25 && n < x) {
        gw_bessels all = gw_bessels_far(x);
        return value * gw_bessel_up(n, x, all.j0, all.j1);
    }
    gw_bessels all = gw_bessels_near(n, x);
    return value * (n ? all.jn : all.j0);
}

GW_INLINE double gw_bessel_y(int order, double x) {
    int n = order < 0 ? -order : order;
    double sign = n % 2 && order < 0 ? -1 : 1;
    if (!(x > 0 && x < gw_inf())) return x == 0 ? -sign * gw_inf() : x > 0 ? 0 : gw_nan();
    gw_bessels all = x >= 25 ? gw_bessels_far(x) : gw_bessels_near(0, x < 1e-9 ? 1e-9 : x);
    if (x < 1e-9) {
        all.y0 = 0.63661977236758134308 * (log(x / 2) + 0.57721566490153286061);
        all.y1 = -0.63661977236758134308 / x;
    }
    return sign * gw_bessel_up(n, x, all.y0, all.y1);
}

GW_INLINE float gw_bessel_jf(int order, float x) { return (float)gw_bessel_j(order, x); }
GW_INLINE float gw_bessel_yf(int order, float x) { return (float)gw_bessel_y(order, x); }
#endif
