/* The vectors of the kernels for the host's processor. GW_SIMD says whether this build can use them. A
 * mask is a vector of integers with all bits set in the lanes that are on. */
#ifndef GW_SIMD_H
#define GW_SIMD_H

/* They may lie wherever their elements may. */
#define GW_VECTOR(name, type, lanes) \
    typedef type gw_##name __attribute__((vector_size(lanes * sizeof(type)), aligned(sizeof(type)), may_alias));
GW_VECTOR(f64x4, double, 4)
GW_VECTOR(i64x4, long, 4)
GW_VECTOR(u64x4, unsigned long, 4)
GW_VECTOR(f32x4, float, 4)
GW_VECTOR(i32x4, int, 4)
GW_VECTOR(u32x4, unsigned, 4)
GW_VECTOR(f32x8, float, 8)
GW_VECTOR(i32x8, int, 8)
GW_VECTOR(u32x8, unsigned, 8)

#if defined __AVX2__ && defined __OPTIMIZE__
#define GW_SIMD 1

/* Keeps the C compiler from making vectors for the few iterations that ours leave. */
#define gw_left_over() __asm__("")

/* What the compilers' built-in functions take. */
typedef double gw_pd256 __attribute__((vector_size(32)));
typedef float gw_ps256 __attribute__((vector_size(32)));
typedef float gw_ps __attribute__((vector_size(16)));
typedef long long gw_on_pd256 __attribute__((vector_size(32)));
typedef int gw_on_ps256 __attribute__((vector_size(32)));
typedef int gw_on_ps __attribute__((vector_size(16)));
typedef long long gw_half __attribute__((vector_size(16)));

#define gw_lane(x, lane) ((x)[lane])
#define gw_any(mask) ({ __auto_type gw_on = (mask); \
    sizeof gw_on[0] == 8 ? __builtin_ia32_movmskpd256((gw_pd256)gw_on) : __builtin_ia32_movmskps256((gw_ps256)gw_on); })

#define GW_ACROSS(pick, x) ({ __auto_type gw_all = (x); int gw_best = gw_all[0]; \
    for (unsigned gw_at = 1; gw_at < sizeof gw_all / sizeof(int); gw_at++) gw_best = pick(gw_best, gw_all[gw_at]); \
    gw_best; })
#define gw_least(x) GW_ACROSS(gw_min, x)
#define gw_greatest(x) GW_ACROSS(gw_max, x)
#define gw_prefetch(address, ahead) __builtin_prefetch((const char *)(address) + ahead)

#define GW_EACH4(f, ...) f(0, __VA_ARGS__), f(1, __VA_ARGS__), f(2, __VA_ARGS__), f(3, __VA_ARGS__)
#define GW_EACH8(f, ...) GW_EACH4(f, __VA_ARGS__), f(4, __VA_ARGS__), f(5, __VA_ARGS__), f(6, __VA_ARGS__), f(7, __VA_ARGS__)
#define GW_SAME(lane, x) x
#define GW_TIMES(lane, x) lane * x
#define GW_CALL(lane, f) f(x[lane])
#define GW_CALL2(lane, f) f(x[lane], y[lane])

/* GCC turns the logic of masks that it can see through into slow selections, so these hide them. */
#ifdef __clang__
#define gw_mask(comparison) (comparison)
#define GW_BLEND(T, form, mask, on, off) (T)(((__typeof__(mask))on & mask) | ((__typeof__(mask))off & ~mask))
#else
#define gw_mask(comparison) ({ __auto_type gw_holds = (comparison); __asm__("" : "+x"(gw_holds)); gw_holds; })
#define GW_BLEND(T, form, mask, on, off) ({ T blend; \
    __asm__("vblendv" GW_SUFFIX_##form " {%3, %2, %1, %0|%0, %1, %2, %3}" : "=x"(blend) : "x"(off), "x"(on), "x"(mask)); blend; })
#define GW_SUFFIX_pd256 "pd"
#define GW_SUFFIX_ps256 "ps"
#define GW_SUFFIX_ps "ps"
#endif

/* A store under a mask is slow on some processors, so one with every lane on goes the plain way. A
 * streamed store bypasses the cache, where its address allows. */
#define GW_COMMON(name, T, type, lanes, M, form) \
    GW_INLINE T gw_splat_##name(type x) { return (T){GW_EACH##lanes(GW_SAME, x)}; } \
    GW_INLINE T gw_insert_##name(T x, int lane, type value) { return x[lane] = value, x; } \
    GW_INLINE T gw_blend_##name(M mask, T on, T off) { return GW_BLEND(T, form, mask, on, off); } \
    GW_INLINE T gw_load_if_##name(const T *from, M mask) { \
        return (T)__builtin_ia32_maskload##form((const gw_##form *)from, (gw_on_##form)mask); \
    } \
    GW_INLINE void gw_store_if_##name(T *to, M mask, T x) { \
        if (__builtin_ia32_movmsk##form((gw_##form)mask) == (1 << lanes) - 1) *to = x; \
        else __builtin_ia32_maskstore##form((gw_##form *)to, (gw_on_##form)mask, (gw_##form)x); \
    } \
    GW_INLINE void gw_stream_##name(T *to, T x, int streams) { \
        union { T whole; gw_half halves[2]; } parts = {x}; \
        if (!streams || (long)to % 16) { *to = x; return; } \
        gw_stream_half((gw_half *)to, parts.halves[0]); \
        if (sizeof x > 16) gw_stream_half((gw_half *)to + 1, parts.halves[1]); \
    }

#ifdef __clang__
#define gw_stream_half(to, x) __builtin_nontemporal_store(x, to)
#else
#define gw_stream_half __builtin_ia32_movntdq
#endif
#define gw_end_streams() __builtin_ia32_sfence()

/* gw_steps tests that each lane is `step` above the one before it, with no wrapping. */
#define GW_INTEGERS(name, T, type, lanes, M, form) \
    GW_COMMON(name, T, type, lanes, M, form) \
    GW_INLINE T gw_min_##name(T x, T y) { M less = x < y; return (x & (T)less) | (y & ~(T)less); } \
    GW_INLINE T gw_max_##name(T x, T y) { M more = x > y; return (x & (T)more) | (y & ~(T)more); } \
    GW_INLINE int gw_steps_##name(T x, int step) { \
        T first = gw_splat_##name(x[0]); \
        M holds = (x - first == (T){GW_EACH##lanes(GW_TIMES, step)}) & (x >= first); \
        return __builtin_ia32_movmsk##form((gw_##form)holds) == (1 << lanes) - 1; \
    }

#ifdef __clang__
#define GW_SQRT(T, lanes, form, f) (T){GW_EACH##lanes(GW_CALL, __builtin_sqrt##f)}
#else
#define GW_SQRT(T, lanes, form, f) __builtin_ia32_sqrt##form(x)
#endif

#define GW_REALS(name, T, type, lanes, M, form, f) \
    GW_COMMON(name, T, type, lanes, M, form) \
    GW_INLINE T gw_min_##name(T x, T y) { return __builtin_ia32_min##form(x, y); } \
    GW_INLINE T gw_max_##name(T x, T y) { return __builtin_ia32_max##form(x, y); } \
    GW_INLINE T gw_fmin_##name(T x, T y) { return gw_blend_##name(y != y, x, gw_min_##name(x, y)); } \
    GW_INLINE T gw_fmax_##name(T x, T y) { return gw_blend_##name(y != y, x, gw_max_##name(x, y)); } \
    GW_INLINE T gw_fabs_##name(T x) { return (T)((M)x & ~gw_signs_##name); } \
    GW_INLINE T gw_copysign_##name(T x, T y) { return (T)((M)gw_fabs_##name(x) | ((M)y & gw_signs_##name)); } \
    GW_INLINE T gw_sqrt_##name(T x) { return GW_SQRT(T, lanes, form, f); } \
    GW_INLINE T gw_floor_##name(T x) { return __builtin_ia32_round##form(x, 9); } \
    GW_INLINE T gw_ceil_##name(T x) { return __builtin_ia32_round##form(x, 10); } \
    GW_INLINE T gw_trunc_##name(T x) { return __builtin_ia32_round##form(x, 11); } \
    GW_INLINE T gw_rint_##name(T x) { return __builtin_ia32_round##form(x, 4); } \
    GW_INLINE T gw_nearbyint_##name(T x) { return __builtin_ia32_round##form(x, 12); }

#define gw_signs_f64x4 gw_splat_i64x4(-__LONG_MAX__ - 1)
#define gw_signs_f32x4 gw_splat_i32x4(-__INT_MAX__ - 1)
#define gw_signs_f32x8 gw_splat_i32x8(-__INT_MAX__ - 1)

GW_INTEGERS(i64x4, gw_i64x4, long, 4, gw_i64x4, pd256)
GW_INTEGERS(u64x4, gw_u64x4, unsigned long, 4, gw_i64x4, pd256)
GW_INTEGERS(i32x4, gw_i32x4, int, 4, gw_i32x4, ps)
GW_INTEGERS(u32x4, gw_u32x4, unsigned, 4, gw_i32x4, ps)
GW_INTEGERS(i32x8, gw_i32x8, int, 8, gw_i32x8, ps256)
GW_INTEGERS(u32x8, gw_u32x8, unsigned, 8, gw_i32x8, ps256)
GW_REALS(f64x4, gw_f64x4, double, 4, gw_i64x4, pd256, )
GW_REALS(f32x4, gw_f32x4, float, 4, gw_i32x4, ps, f)
GW_REALS(f32x8, gw_f32x8, float, 8, gw_i32x8, ps256, f)

#define gw_make(T, ...) ((T){__VA_ARGS__})
#define gw_convert(T, x) __builtin_convertvector(x, T)

/* GCC 12 converts these in two halves. */
#ifdef __clang__
#define gw_f64x4_of_f32x4(x) __builtin_convertvector(x, gw_f64x4)
#define gw_f64x4_of_i32x4(x) __builtin_convertvector(x, gw_f64x4)
#define gw_i64x4_of_i32x4(x) __builtin_convertvector(x, gw_i64x4)
#define gw_i32x4_of_i64x4(x) __builtin_convertvector(x, gw_i32x4)
#else
#define gw_f64x4_of_f32x4 __builtin_ia32_cvtps2pd256
#define gw_f64x4_of_i32x4 __builtin_ia32_cvtdq2pd256
#define gw_i64x4_of_i32x4 (gw_i64x4)__builtin_ia32_pmovsxdq256
#define gw_i32x4_of_i64x4(x) __builtin_ia32_si_si256(__builtin_ia32_permvarsi256((gw_on_ps256)(x), (gw_on_ps256){0, 2, 4, 6}))
#endif

/* The mask of the lanes from `low` up to `high`. */
#define GW_BETWEEN(name, T, lanes) \
    GW_INLINE T gw_between_##name(long low, long high) { \
        T lane = {GW_EACH##lanes(GW_TIMES, 1)}; \
        return gw_mask((lane >= gw_splat_##name(gw_min(gw_max(low, 0L), 8L))) & (lane < gw_splat_##name(gw_min(gw_max(high, 0L), 8L)))); \
    }
GW_BETWEEN(i64x4, gw_i64x4, 4)
GW_BETWEEN(i32x8, gw_i32x8, 8)

/* What a lane reads in place of `address` when it is off. */
GW_INLINE void *gw_or_zeros(long on, const void *address) {
    static const gw_i64x4 zeros;
    return (void *)(((unsigned long)address & on) | ((unsigned long)&zeros & ~on));
}

GW_INLINE int gw_any_of4(gw_on_ps mask) { return __builtin_ia32_movmskps((gw_ps)mask); }
GW_INLINE int gw_any_of8(gw_on_ps256 mask) { return __builtin_ia32_movmskps256((gw_ps256)mask); }

/* The updates of a tally, with one test of the window's bounds. Loads take lanes apart faster than shuffles do. */
#define GW_TALLY_LANES(op, start, window, size, slots, amounts) ({ \
    __auto_type gw_slots = (slots); \
    __auto_type gw_amounts = (amounts); \
    __auto_type gw_outside = (gw_slots < 0) | (gw_slots >= (int)(size)); \
    struct { __typeof__(gw_slots) at; __typeof__(gw_amounts) by; } gw_each = {gw_slots, gw_amounts}; \
    __asm__("" : "+m"(gw_each)); \
    if (__builtin_expect(!__builtin_choose_expr(sizeof gw_slots == 16, gw_any_of4, gw_any_of8)(gw_outside), 1)) { \
        _Pragma("GCC unroll 8") for (unsigned gw_at = 0; gw_at < sizeof gw_slots / 4; gw_at++) \
            (window)[gw_each.at[gw_at]] op##= gw_each.by[gw_at]; \
    } else { \
        _Pragma("GCC unroll 1") for (unsigned gw_at = 0; gw_at < sizeof gw_slots / 4; gw_at++) \
            if (gw_each.by[gw_at]) GW_TALLY(op, start, window, size, gw_each.at[gw_at], gw_each.by[gw_at]); \
    } })
#define gw_tally_add_lanes(...) GW_TALLY_LANES(+, __VA_ARGS__)
#define gw_tally_or_lanes(...) GW_TALLY_LANES(|, __VA_ARGS__)
#define gw_tally_xor_lanes(...) GW_TALLY_LANES(^, __VA_ARGS__)

/* Maths. GW_VECTOR_MATH is the minor version of glibc, which has had vector forms of five functions
 * since 2.22, and of the rest since 2.35. */
#define GW_IN_LIBRARY(T, lanes, isa, name, scalar, arity, letters, params, args) \
    ({ extern T gw_##isa##_##scalar params __asm__("_ZGV" #isa "N" #lanes #letters "_" #scalar) __attribute__((const, nothrow, leaf)); \
       gw_##isa##_##scalar args; })
#define GW_BY_LANE(T, lanes, isa, name, scalar, arity, letters, params, args) \
    (T){GW_EACH##lanes(GW_CALL##arity, __builtin_##scalar)}

#define GW_MATHS1(how, name) \
    GW_INLINE gw_f64x4 gw_##name##_f64x4(gw_f64x4 x) { return how(gw_pd256, 4, d, name, name, , v, (gw_pd256), (x)); } \
    GW_INLINE gw_f32x4 gw_##name##_f32x4(gw_f32x4 x) { return how(gw_ps, 4, b, name, name##f, , v, (gw_ps), (x)); } \
    GW_INLINE gw_f32x8 gw_##name##_f32x8(gw_f32x8 x) { return how(gw_ps256, 8, d, name, name##f, , v, (gw_ps256), (x)); }
#define GW_MATHS2(how, name) \
    GW_INLINE gw_f64x4 gw_##name##_f64x4(gw_f64x4 x, gw_f64x4 y) { return how(gw_pd256, 4, d, name, name, 2, vv, (gw_pd256, gw_pd256), (x, y)); } \
    GW_INLINE gw_f32x4 gw_##name##_f32x4(gw_f32x4 x, gw_f32x4 y) { return how(gw_ps, 4, b, name, name##f, 2, vv, (gw_ps, gw_ps), (x, y)); } \
    GW_INLINE gw_f32x8 gw_##name##_f32x8(gw_f32x8 x, gw_f32x8 y) { return how(gw_ps256, 8, d, name, name##f, 2, vv, (gw_ps256, gw_ps256), (x, y)); }

#if GW_VECTOR_MATH >= 22
#define GW_EARLY GW_IN_LIBRARY
#else
#define GW_EARLY GW_BY_LANE
#endif
#if GW_VECTOR_MATH >= 35
#define GW_LATE GW_IN_LIBRARY
#else
#define GW_LATE GW_BY_LANE
#endif

GW_MATHS1(GW_EARLY, exp) GW_MATHS1(GW_EARLY, log) GW_MATHS1(GW_EARLY, sin) GW_MATHS1(GW_EARLY, cos) GW_MATHS2(GW_EARLY, pow)
GW_MATHS1(GW_LATE, tan) GW_MATHS1(GW_LATE, asin) GW_MATHS1(GW_LATE, acos) GW_MATHS1(GW_LATE, atan) GW_MATHS2(GW_LATE, atan2)
GW_MATHS1(GW_LATE, sinh) GW_MATHS1(GW_LATE, cosh) GW_MATHS1(GW_LATE, tanh)
GW_MATHS1(GW_LATE, asinh) GW_MATHS1(GW_LATE, acosh) GW_MATHS1(GW_LATE, atanh)
GW_MATHS1(GW_LATE, exp2) GW_MATHS1(GW_LATE, expm1) GW_MATHS1(GW_LATE, log2) GW_MATHS1(GW_LATE, log10) GW_MATHS1(GW_LATE, log1p)
GW_MATHS1(GW_LATE, cbrt) GW_MATHS2(GW_LATE, hypot) GW_MATHS1(GW_LATE, erf) GW_MATHS1(GW_LATE, erfc)

#else
#define GW_SIMD 0
#define gw_left_over() (void)0
#endif

#endif
