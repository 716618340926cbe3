/* The primitives for vectors of every width. Three headers choose among them, each for its own processors, and define
 * GW_SIMD to say whether this build can use them. A mask is a vector of integers with all bits set in the lanes that
 * are on. */
#ifndef GW_VECTORS_H
#define GW_VECTORS_H

/* They may lie wherever their elements may. */
#define GW_VECTOR(name, type, lanes) \
    typedef type gw_##name __attribute__((vector_size(lanes * sizeof(type)), aligned(sizeof(type)), may_alias));

#if GW_SIMD

/* Keeps the C compiler from making vectors for the few iterations that ours leave. */
#define gw_left_over() __asm__("")

#define gw_lane(x, lane) ((x)[lane])

#define GW_ACROSS(pick, x) ({ __auto_type gw_all = (x); int gw_best = gw_all[0]; \
    for (unsigned gw_at = 1; gw_at < sizeof gw_all / sizeof(int); gw_at++) gw_best = pick(gw_best, gw_all[gw_at]); \
    gw_best; })
#define gw_least(x) GW_ACROSS(gw_min, x)
#define gw_greatest(x) GW_ACROSS(gw_max, x)
#define gw_prefetch(address, ahead) __builtin_prefetch((const char *)(address) + ahead)

#define GW_EACH2(f, ...) f(0, __VA_ARGS__), f(1, __VA_ARGS__)
#define GW_EACH4(f, ...) GW_EACH2(f, __VA_ARGS__), f(2, __VA_ARGS__), f(3, __VA_ARGS__)
#define GW_EACH8(f, ...) GW_EACH4(f, __VA_ARGS__), f(4, __VA_ARGS__), f(5, __VA_ARGS__), f(6, __VA_ARGS__), f(7, __VA_ARGS__)
#define GW_SAME(lane, x) x
#define GW_TIMES(lane, x) lane * x
#define GW_CALL(lane, f) f(x[lane])
#define GW_CALL2(lane, f) f(x[lane], y[lane])

/* Each primitive is written once, for any form of register. What a form has its own instruction for is in the macros
 * that end in its name. */
#define GW_PRIMITIVE GW_INLINE GW_INSTRUCTIONS
#define GW_INSTRUCTIONS

#define GW_BLEND_BITWISE(T, mask, on, off) (T)(((__typeof__(mask))on & mask) | ((__typeof__(mask))off & ~mask))

/* The form `any` is plain GNU C. For vectors of 16 bytes, compilers make NEON or SSE2 of it. */
#define GW_LANES_OF(x) ((int)(sizeof(x) / sizeof(x)[0]))
#define GW_FOR_LANES(x) _Pragma("GCC unroll 16") for (int gw_at = 0; gw_at < GW_LANES_OF(x); gw_at++)
#define GW_BITS_any(mask) ({ __auto_type gw_mask = (mask); int gw_bits = 0; \
    GW_FOR_LANES(gw_mask) gw_bits |= (int)gw_mask[gw_at] & 1 << gw_at; \
    gw_bits; })
#define GW_IS_FULL(mask) (GW_BITS_any(mask) == (1 << GW_LANES_OF(mask)) - 1)
#define GW_BLEND_any GW_BLEND_BITWISE
#define GW_LOAD_IF_any(from, mask) ({ __typeof__((void)0, *from) gw_loaded = {0}; \
    if (GW_IS_FULL(mask)) gw_loaded = *from; \
    else GW_FOR_LANES(mask) if (mask[gw_at]) gw_loaded[gw_at] = ((const __typeof__(gw_loaded[0]) *)from)[gw_at]; \
    gw_loaded; })
#define GW_STORE_IF_any(to, mask, x) \
    if (GW_IS_FULL(mask)) *to = x; \
    else GW_FOR_LANES(mask) if (mask[gw_at]) ((__typeof__(x[0]) *)to)[gw_at] = x[gw_at]
#define GW_IS_min <
#define GW_IS_max >
#define GW_PICK_any(op, x, y) ({ __auto_type gw_first = x GW_IS_##op y; GW_BLEND_BITWISE(__typeof__(x), gw_first, x, y); })
#define GW_SQRT_any(T, lanes, f) (T){GW_EACH##lanes(GW_CALL, __builtin_sqrt##f)}
#define GW_ROUND_any(x, mode, function) ({ GW_FOR_LANES(x) x[gw_at] = function(x[gw_at]); x; })

#define GW_COMMON(name, T, type, lanes, M, form) \
    GW_PRIMITIVE T gw_splat_##name(type x) { return (T){GW_EACH##lanes(GW_SAME, x)}; } \
    GW_PRIMITIVE T gw_insert_##name(T x, int lane, type value) { return x[lane] = value, x; } \
    GW_PRIMITIVE T gw_blend_##name(M mask, T on, T off) { return GW_BLEND_##form(T, mask, on, off); } \
    GW_PRIMITIVE T gw_load_if_##name(const T *from, M mask) { return (T)GW_LOAD_IF_##form(from, mask); } \
    GW_PRIMITIVE void gw_store_if_##name(T *to, M mask, T x) { GW_STORE_IF_##form(to, mask, x); } \
    GW_PRIMITIVE void gw_stream_##name(T *to, T x, int streams) { GW_STREAM(T, to, x, streams); }

/* gw_steps tests that each lane is `step` above the one before it, with no wrapping. */
#define GW_INTEGERS(...) GW_INTEGERS_IN(__VA_ARGS__)
#define GW_INTEGERS_IN(name, T, type, lanes, M, form) \
    GW_COMMON(name, T, type, lanes, M, form) \
    GW_PRIMITIVE T gw_min_##name(T x, T y) { M less = x < y; return (x & (T)less) | (y & ~(T)less); } \
    GW_PRIMITIVE T gw_max_##name(T x, T y) { M more = x > y; return (x & (T)more) | (y & ~(T)more); } \
    GW_PRIMITIVE int gw_steps_##name(T x, int step) { \
        T first = gw_splat_##name(x[0]); \
        M holds = (x - first == (T){GW_EACH##lanes(GW_TIMES, step)}) & (x >= first); \
        return GW_BITS_##form(holds) == (1 << lanes) - 1; \
    }

#define GW_REALS(...) GW_REALS_IN(__VA_ARGS__)
#define GW_REALS_IN(name, T, type, lanes, M, form, f) \
    GW_COMMON(name, T, type, lanes, M, form) \
    GW_PRIMITIVE T gw_min_##name(T x, T y) { return GW_PICK_##form(min, x, y); } \
    GW_PRIMITIVE T gw_max_##name(T x, T y) { return GW_PICK_##form(max, x, y); } \
    GW_PRIMITIVE T gw_fmin_##name(T x, T y) { return gw_blend_##name(y != y, x, gw_min_##name(x, y)); } \
    GW_PRIMITIVE T gw_fmax_##name(T x, T y) { return gw_blend_##name(y != y, x, gw_max_##name(x, y)); } \
    GW_PRIMITIVE T gw_fabs_##name(T x) { return (T)((M)x & ~gw_signs_##name); } \
    GW_PRIMITIVE T gw_copysign_##name(T x, T y) { return (T)((M)gw_fabs_##name(x) | ((M)y & gw_signs_##name)); } \
    GW_PRIMITIVE T gw_sqrt_##name(T x) { return GW_SQRT_##form(T, lanes, f); } \
    GW_PRIMITIVE T gw_floor_##name(T x) { return GW_ROUND_##form(x, 9, __builtin_floor##f); } \
    GW_PRIMITIVE T gw_ceil_##name(T x) { return GW_ROUND_##form(x, 10, __builtin_ceil##f); } \
    GW_PRIMITIVE T gw_trunc_##name(T x) { return GW_ROUND_##form(x, 11, __builtin_trunc##f); } \
    GW_PRIMITIVE T gw_rint_##name(T x) { return GW_ROUND_##form(x, 4, __builtin_rint##f); } \
    GW_PRIMITIVE T gw_nearbyint_##name(T x) { return GW_ROUND_##form(x, 12, __builtin_nearbyint##f); }

#define gw_make(T, ...) ((T){__VA_ARGS__})
#define gw_convert(T, x) __builtin_convertvector(x, T)

/* gw_between gives the mask of the lanes from `low` up to `high`. */
#define GW_MASKS(...) GW_MASKS_IN(__VA_ARGS__)
#define GW_MASKS_IN(name, T, lanes, form) \
    GW_PRIMITIVE int gw_any_##name(T mask) { return GW_BITS_##form(mask); } \
    GW_PRIMITIVE T gw_between_##name(long low, long high) { \
        T lane = {GW_EACH##lanes(GW_TIMES, 1)}; \
        T holds = (lane >= gw_splat_##name(gw_min(gw_max(low, 0L), lanes))) & (lane < gw_splat_##name(gw_min(gw_max(high, 0L), lanes))); \
        return gw_mask_##name(holds); \
    }
/* What a lane reads in place of `address` when it is off. */
GW_INLINE void *gw_or_zeros(long on, const void *address) {
    static const long zeros[4];
    return (void *)(((unsigned long)address & on) | ((unsigned long)zeros & ~on));
}

/* The updates of a tally, with one test of the window's bounds. Loads take lanes apart faster than shuffles do. */
#define GW_TALLY_LANES(op, start, window, size, slots, amounts) ({ \
    __auto_type gw_slots = (slots); \
    __auto_type gw_amounts = (amounts); \
    __auto_type gw_outside = (gw_slots < 0) | (gw_slots >= (int)(size)); \
    struct { __typeof__(gw_slots) at; __typeof__(gw_amounts) by; } gw_each = {gw_slots, gw_amounts}; \
    __asm__("" : "+m"(gw_each)); \
    if (__builtin_expect(!GW_ANY_INT(gw_outside), 1)) { \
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

#else
#define gw_left_over() (void)0
#endif

#endif
