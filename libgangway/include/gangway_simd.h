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

/* Each primitive is written once, for any form of register. What a form has its own instruction for is in the macros
 * that end in its name. */
#define GW_PRIMITIVE GW_INLINE GW_INSTRUCTIONS
#define GW_INSTRUCTIONS

/* One bit for each lane of a mask. */
#define GW_BITS_pd256(mask) __builtin_ia32_movmskpd256((gw_pd256)(mask))
#define GW_BITS_ps256(mask) __builtin_ia32_movmskps256((gw_ps256)(mask))
#define GW_BITS_ps(mask) __builtin_ia32_movmskps((gw_ps)(mask))

#define GW_BLEND_BITWISE(T, mask, on, off) (T)(((__typeof__(mask))on & mask) | ((__typeof__(mask))off & ~mask))

/* GCC turns the logic of masks that it can see through into slow selections, so these hide them. */
#ifdef __clang__
#define GW_HIDDEN_MASK(comparison) (comparison)
#define GW_BLEND_pd256 GW_BLEND_BITWISE
#define GW_BLEND_ps256 GW_BLEND_BITWISE
#else
#define GW_HIDDEN_MASK(comparison) ({ __auto_type gw_holds = (comparison); __asm__("" : "+x"(gw_holds)); gw_holds; })
#define GW_BLENDV(T, op, mask, on, off) ({ T blend; \
    __asm__(op " {%3, %2, %1, %0|%0, %1, %2, %3}" : "=x"(blend) : "x"(off), "x"(on), "x"(mask)); blend; })
#define GW_BLEND_pd256(T, ...) GW_BLENDV(T, "vblendvpd", __VA_ARGS__)
#define GW_BLEND_ps256(T, ...) GW_BLENDV(T, "vblendvps", __VA_ARGS__)
#endif
#define GW_BLEND_ps GW_BLEND_ps256
#define gw_mask_i64x4 GW_HIDDEN_MASK
#define gw_mask_i32x4 GW_HIDDEN_MASK
#define gw_mask_i32x8 GW_HIDDEN_MASK

#define GW_LOAD_IF_AVX(form, from, mask) __builtin_ia32_maskload##form((const gw_##form *)from, (gw_on_##form)mask)
#define GW_LOAD_IF_pd256(...) GW_LOAD_IF_AVX(pd256, __VA_ARGS__)
#define GW_LOAD_IF_ps256(...) GW_LOAD_IF_AVX(ps256, __VA_ARGS__)
#define GW_LOAD_IF_ps(...) GW_LOAD_IF_AVX(ps, __VA_ARGS__)

/* A store under a mask is slow on some processors, so one with every lane on goes the plain way. */
#define GW_STORE_IF_AVX(form, to, mask, x) \
    if (GW_BITS_##form(mask) == (1 << sizeof x / sizeof x[0]) - 1) *to = x; \
    else __builtin_ia32_maskstore##form((gw_##form *)to, (gw_on_##form)mask, (gw_##form)x)
#define GW_STORE_IF_pd256(...) GW_STORE_IF_AVX(pd256, __VA_ARGS__)
#define GW_STORE_IF_ps256(...) GW_STORE_IF_AVX(ps256, __VA_ARGS__)
#define GW_STORE_IF_ps(...) GW_STORE_IF_AVX(ps, __VA_ARGS__)

#define GW_PICK_pd256(op, x, y) __builtin_ia32_##op##pd256(x, y)
#define GW_PICK_ps256(op, x, y) __builtin_ia32_##op##ps256(x, y)
#define GW_PICK_ps(op, x, y) __builtin_ia32_##op##ps(x, y)

#define GW_ROUND_pd256 __builtin_ia32_roundpd256
#define GW_ROUND_ps256 __builtin_ia32_roundps256
#define GW_ROUND_ps __builtin_ia32_roundps

#ifdef __clang__
#define GW_SQRT_pd256(T, lanes, f) (T){GW_EACH##lanes(GW_CALL, __builtin_sqrt##f)}
#define GW_SQRT_ps256 GW_SQRT_pd256
#define GW_SQRT_ps GW_SQRT_pd256
#else
#define GW_SQRT_pd256(T, lanes, f) __builtin_ia32_sqrtpd256(x)
#define GW_SQRT_ps256(T, lanes, f) __builtin_ia32_sqrtps256(x)
#define GW_SQRT_ps(T, lanes, f) __builtin_ia32_sqrtps(x)
#endif

/* A streamed store bypasses the cache, where its address allows. */
#define GW_COMMON(name, T, type, lanes, M, form) \
    GW_PRIMITIVE T gw_splat_##name(type x) { return (T){GW_EACH##lanes(GW_SAME, x)}; } \
    GW_PRIMITIVE T gw_insert_##name(T x, int lane, type value) { return x[lane] = value, x; } \
    GW_PRIMITIVE T gw_blend_##name(M mask, T on, T off) { return GW_BLEND_##form(T, mask, on, off); } \
    GW_PRIMITIVE T gw_load_if_##name(const T *from, M mask) { return (T)GW_LOAD_IF_##form(from, mask); } \
    GW_PRIMITIVE void gw_store_if_##name(T *to, M mask, T x) { GW_STORE_IF_##form(to, mask, x); } \
    GW_PRIMITIVE void gw_stream_##name(T *to, T x, int streams) { \
        union { T whole; gw_half halves[sizeof x / 16]; } parts = {x}; \
        if (!streams || (long)to % 16) { *to = x; return; } \
        _Pragma("GCC unroll 4") for (unsigned at = 0; at < sizeof x / 16; at++) gw_stream_half((gw_half *)to + at, parts.halves[at]); \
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
    GW_PRIMITIVE T gw_min_##name(T x, T y) { M less = x < y; return (x & (T)less) | (y & ~(T)less); } \
    GW_PRIMITIVE T gw_max_##name(T x, T y) { M more = x > y; return (x & (T)more) | (y & ~(T)more); } \
    GW_PRIMITIVE int gw_steps_##name(T x, int step) { \
        T first = gw_splat_##name(x[0]); \
        M holds = (x - first == (T){GW_EACH##lanes(GW_TIMES, step)}) & (x >= first); \
        return GW_BITS_##form(holds) == (1 << lanes) - 1; \
    }

#define GW_REALS(name, T, type, lanes, M, form, f) \
    GW_COMMON(name, T, type, lanes, M, form) \
    GW_PRIMITIVE T gw_min_##name(T x, T y) { return GW_PICK_##form(min, x, y); } \
    GW_PRIMITIVE T gw_max_##name(T x, T y) { return GW_PICK_##form(max, x, y); } \
    GW_PRIMITIVE T gw_fmin_##name(T x, T y) { return gw_blend_##name(y != y, x, gw_min_##name(x, y)); } \
    GW_PRIMITIVE T gw_fmax_##name(T x, T y) { return gw_blend_##name(y != y, x, gw_max_##name(x, y)); } \
    GW_PRIMITIVE T gw_fabs_##name(T x) { return (T)((M)x & ~gw_signs_##name); } \
    GW_PRIMITIVE T gw_copysign_##name(T x, T y) { return (T)((M)gw_fabs_##name(x) | ((M)y & gw_signs_##name)); } \
    GW_PRIMITIVE T gw_sqrt_##name(T x) { return GW_SQRT_##form(T, lanes, f); } \
    GW_PRIMITIVE T gw_floor_##name(T x) { return GW_ROUND_##form(x, 9); } \
    GW_PRIMITIVE T gw_ceil_##name(T x) { return GW_ROUND_##form(x, 10); } \
    GW_PRIMITIVE T gw_trunc_##name(T x) { return GW_ROUND_##form(x, 11); } \
    GW_PRIMITIVE T gw_rint_##name(T x) { return GW_ROUND_##form(x, 4); } \
    GW_PRIMITIVE T gw_nearbyint_##name(T x) { return GW_ROUND_##form(x, 12); }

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

/* gw_between gives the mask of the lanes from `low` up to `high`. */
#define GW_MASKS(name, T, lanes, form) \
    GW_PRIMITIVE int gw_any_##name(T mask) { return GW_BITS_##form(mask); } \
    GW_PRIMITIVE T gw_between_##name(long low, long high) { \
        T lane = {GW_EACH##lanes(GW_TIMES, 1)}; \
        T holds = (lane >= gw_splat_##name(gw_min(gw_max(low, 0L), lanes))) & (lane < gw_splat_##name(gw_min(gw_max(high, 0L), lanes))); \
        return gw_mask_##name(holds); \
    }
GW_MASKS(i64x4, gw_i64x4, 4, pd256)
GW_MASKS(i32x4, gw_i32x4, 4, ps)
GW_MASKS(i32x8, gw_i32x8, 8, ps256)

/* What a lane reads in place of `address` when it is off. */
GW_INLINE void *gw_or_zeros(long on, const void *address) {
    static const gw_i64x4 zeros;
    return (void *)(((unsigned long)address & on) | ((unsigned long)&zeros & ~on));
}

/* The updates of a tally, with one test of the window's bounds. Loads take lanes apart faster than shuffles do. */
#define GW_TALLY_LANES(op, start, window, size, slots, amounts) ({ \
    __auto_type gw_slots = (slots); \
    __auto_type gw_amounts = (amounts); \
    __auto_type gw_outside = (gw_slots < 0) | (gw_slots >= (int)(size)); \
    struct { __typeof__(gw_slots) at; __typeof__(gw_amounts) by; } gw_each = {gw_slots, gw_amounts}; \
    __asm__("" : "+m"(gw_each)); \
    if (__builtin_expect(!__builtin_choose_expr(sizeof gw_slots == 16, gw_any_i32x4, gw_any_i32x8)(gw_outside), 1)) { \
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
    ({ extern GW_INSTRUCTIONS T gw_##isa##_##scalar params __asm__("_ZGV" #isa "N" #lanes #letters "_" #scalar) __attribute__((const, nothrow, leaf)); \
       gw_##isa##_##scalar args; })
#define GW_BY_LANE(T, lanes, isa, name, scalar, arity, letters, params, args) \
    (T){GW_EACH##lanes(GW_CALL##arity, __builtin_##scalar)}

#define GW_MATHS1(how, name, scalar, tag, form, lanes, isa) \
    GW_PRIMITIVE gw_##tag gw_##name##_##tag(gw_##tag x) { return how(gw_##form, lanes, isa, name, scalar, , v, (gw_##form), (x)); }
#define GW_MATHS2(how, name, scalar, tag, form, lanes, isa) \
    GW_PRIMITIVE gw_##tag gw_##name##_##tag(gw_##tag x, gw_##tag y) { \
        return how(gw_##form, lanes, isa, name, scalar, 2, vv, (gw_##form, gw_##form), (x, y)); \
    }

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

#define GW_EACH_MATHS(DO) \
    DO(1, GW_EARLY, exp) DO(1, GW_EARLY, log) DO(1, GW_EARLY, sin) DO(1, GW_EARLY, cos) DO(2, GW_EARLY, pow) \
    DO(1, GW_LATE, tan) DO(1, GW_LATE, asin) DO(1, GW_LATE, acos) DO(1, GW_LATE, atan) DO(2, GW_LATE, atan2) \
    DO(1, GW_LATE, sinh) DO(1, GW_LATE, cosh) DO(1, GW_LATE, tanh) \
    DO(1, GW_LATE, asinh) DO(1, GW_LATE, acosh) DO(1, GW_LATE, atanh) \
    DO(1, GW_LATE, exp2) DO(1, GW_LATE, expm1) DO(1, GW_LATE, log2) DO(1, GW_LATE, log10) DO(1, GW_LATE, log1p) \
    DO(1, GW_LATE, cbrt) DO(2, GW_LATE, hypot) DO(1, GW_LATE, erf) DO(1, GW_LATE, erfc)

#define GW_USUAL_MATHS(arity, how, name) GW_MATHS##arity(how, name, name, f64x4, pd256, 4, d) \
    GW_MATHS##arity(how, name, name##f, f32x4, ps, 4, b) GW_MATHS##arity(how, name, name##f, f32x8, ps256, 8, d)
GW_EACH_MATHS(GW_USUAL_MATHS)

#else
#define GW_SIMD 0
#define gw_left_over() (void)0
#endif

#endif
