/* The vectors of AVX2. With GW_PORTABLE, these and those of AVX-512 need no such instructions, so that any machine can
 * test them. */
#ifndef GW_SIMD_H
#define GW_SIMD_H

#if (defined __AVX2__ || defined GW_PORTABLE) && defined __OPTIMIZE__
#define GW_SIMD 1
#else
#define GW_SIMD 0
#endif

#include "gangway_vectors.h"

GW_VECTOR(f64x4, double, 4)
GW_VECTOR(i64x4, long, 4)
GW_VECTOR(u64x4, unsigned long, 4)
GW_VECTOR(f32x4, float, 4)
GW_VECTOR(i32x4, int, 4)
GW_VECTOR(u32x4, unsigned, 4)
GW_VECTOR(f32x8, float, 8)
GW_VECTOR(i32x8, int, 8)
GW_VECTOR(u32x8, unsigned, 8)

#if GW_SIMD

/* What the compilers' built-in functions take. */
typedef double gw_pd256 __attribute__((vector_size(32)));
typedef float gw_ps256 __attribute__((vector_size(32)));
typedef float gw_ps __attribute__((vector_size(16)));
typedef long long gw_on_pd256 __attribute__((vector_size(32)));
typedef int gw_on_ps256 __attribute__((vector_size(32)));
typedef int gw_on_ps __attribute__((vector_size(16)));
typedef long long gw_half __attribute__((vector_size(16)));

#ifdef GW_PORTABLE
#define GW_FORM(form) any
#undef GW_EARLY
#undef GW_LATE
#define GW_EARLY GW_BY_LANE
#define GW_LATE GW_BY_LANE
#else
#define GW_FORM(form) form
#endif

/* One bit for each lane of a mask. */
#define GW_BITS_pd256(mask) __builtin_ia32_movmskpd256((gw_pd256)(mask))
#define GW_BITS_ps256(mask) __builtin_ia32_movmskps256((gw_ps256)(mask))
#define GW_BITS_ps(mask) __builtin_ia32_movmskps((gw_ps)(mask))

/* GCC turns the logic of masks that it can see through into slow selections, so these hide them. */
#if defined __clang__ || defined GW_PORTABLE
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

#define GW_ROUND_pd256(x, mode, function) __builtin_ia32_roundpd256(x, mode)
#define GW_ROUND_ps256(x, mode, function) __builtin_ia32_roundps256(x, mode)
#define GW_ROUND_ps(x, mode, function) __builtin_ia32_roundps(x, mode)

#ifdef __clang__
#define GW_SQRT_pd256 GW_SQRT_any
#define GW_SQRT_ps256 GW_SQRT_any
#define GW_SQRT_ps GW_SQRT_any
#else
#define GW_SQRT_pd256(T, lanes, f) __builtin_ia32_sqrtpd256(x)
#define GW_SQRT_ps256(T, lanes, f) __builtin_ia32_sqrtps256(x)
#define GW_SQRT_ps(T, lanes, f) __builtin_ia32_sqrtps(x)
#endif

/* A streamed store bypasses the cache, where its address allows. */
#define GW_STREAM(T, to, x, streams) \
    union { T whole; gw_half halves[sizeof x / 16]; } parts = {x}; \
    if (!streams || (long)to % 16) { *to = x; return; } \
    _Pragma("GCC unroll 4") for (unsigned at = 0; at < sizeof x / 16; at++) gw_stream_half((gw_half *)to + at, parts.halves[at])
#ifdef __clang__
#define gw_stream_half(to, x) __builtin_nontemporal_store(x, to)
#else
#define gw_stream_half __builtin_ia32_movntdq
#endif
#define gw_end_streams() __builtin_ia32_sfence()

#define gw_signs_f64x4 gw_splat_i64x4(-__LONG_MAX__ - 1)
#define gw_signs_f32x4 gw_splat_i32x4(-__INT_MAX__ - 1)
#define gw_signs_f32x8 gw_splat_i32x8(-__INT_MAX__ - 1)

GW_INTEGERS(i64x4, gw_i64x4, long, 4, gw_i64x4, GW_FORM(pd256))
GW_INTEGERS(u64x4, gw_u64x4, unsigned long, 4, gw_i64x4, GW_FORM(pd256))
GW_INTEGERS(i32x4, gw_i32x4, int, 4, gw_i32x4, GW_FORM(ps))
GW_INTEGERS(u32x4, gw_u32x4, unsigned, 4, gw_i32x4, GW_FORM(ps))
GW_INTEGERS(i32x8, gw_i32x8, int, 8, gw_i32x8, GW_FORM(ps256))
GW_INTEGERS(u32x8, gw_u32x8, unsigned, 8, gw_i32x8, GW_FORM(ps256))
GW_REALS(f64x4, gw_f64x4, double, 4, gw_i64x4, GW_FORM(pd256), )
GW_REALS(f32x4, gw_f32x4, float, 4, gw_i32x4, GW_FORM(ps), f)
GW_REALS(f32x8, gw_f32x8, float, 8, gw_i32x8, GW_FORM(ps256), f)

/* GCC 12 converts these in two halves. */
#if defined __clang__ || defined GW_PORTABLE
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

GW_MASKS(i64x4, gw_i64x4, 4, GW_FORM(pd256))
GW_MASKS(i32x4, gw_i32x4, 4, GW_FORM(ps))
GW_MASKS(i32x8, gw_i32x8, 8, GW_FORM(ps256))
#define GW_ANY_INT(mask) __builtin_choose_expr(sizeof(mask) == 16, gw_any_i32x4, gw_any_i32x8)(mask)

#define GW_USUAL_MATHS(arity, how, name) GW_MATHS##arity(how, name, name, f64x4, pd256, 4, d) \
    GW_MATHS##arity(how, name, name##f, f32x4, ps, 4, b) GW_MATHS##arity(how, name, name##f, f32x8, ps256, 8, d)
GW_EACH_MATHS(GW_USUAL_MATHS)

#endif

#endif
