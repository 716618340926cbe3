/* The vectors of AVX-512. Only a function that is marked GW_WIDEST may use them, and it is called only on a processor
 * that has them. Masks are vectors here too; each becomes a mask register where an instruction needs one. */
#ifndef GW_SIMD512_H
#define GW_SIMD512_H

#include "gangway_simd.h"

GW_VECTOR(f64x8, double, 8)
GW_VECTOR(i64x8, long, 8)
GW_VECTOR(u64x8, unsigned long, 8)
GW_VECTOR(f32x16, float, 16)
GW_VECTOR(i32x16, int, 16)
GW_VECTOR(u32x16, unsigned, 16)

#if GW_SIMD

#define GW_AVX512 target("avx512f,avx512dq,avx512vl,avx512bw,avx512cd")
#if defined GW_PORTABLE
#define GW_WIDEST
#elif defined __clang__
#define GW_WIDEST __attribute__((GW_AVX512, min_vector_width(512)))
#else
#define GW_WIDEST __attribute__((GW_AVX512))
#endif

#ifdef GW_PORTABLE
#define gw_runs_widest(context) 1
#else
#define gw_runs_widest(context) ((context)->vector_bits >= 512)
#endif

typedef double gw_pd512 __attribute__((vector_size(64)));
typedef float gw_ps512 __attribute__((vector_size(64)));
typedef long long gw_on_pd512 __attribute__((vector_size(64)));
typedef int gw_on_ps512 __attribute__((vector_size(64)));

#define GW_EACH16(f, ...) GW_EACH8(f, __VA_ARGS__), f(8, __VA_ARGS__), f(9, __VA_ARGS__), f(10, __VA_ARGS__), \
    f(11, __VA_ARGS__), f(12, __VA_ARGS__), f(13, __VA_ARGS__), f(14, __VA_ARGS__), f(15, __VA_ARGS__)

/* The operations that each form of register has its own instruction for. GCC and Clang have different built-in
 * functions for some, which are therefore in assembly. */
#define GW_BITS_pd512(mask) __builtin_ia32_cvtq2mask512((gw_on_pd512)(mask))
#define GW_BITS_ps512(mask) __builtin_ia32_cvtd2mask512((gw_on_ps512)(mask))
#define GW_BLEND_pd512 GW_BLEND_BITWISE
#define GW_BLEND_ps512 GW_BLEND_BITWISE
#define GW_LOAD_IF_pd512(from, mask) __builtin_ia32_loadupd512_mask((const double *)from, (gw_pd512){0}, GW_BITS_pd512(mask))
#define GW_LOAD_IF_ps512(from, mask) __builtin_ia32_loadups512_mask((const float *)from, (gw_ps512){0}, GW_BITS_ps512(mask))
#define GW_STORE_IF_pd512(to, mask, x) __builtin_ia32_storeupd512_mask((double *)to, (gw_pd512)x, GW_BITS_pd512(mask))
#define GW_STORE_IF_ps512(to, mask, x) __builtin_ia32_storeups512_mask((float *)to, (gw_ps512)x, GW_BITS_ps512(mask))
#define GW_PICK_pd512(op, x, y) GW_ASSEMBLE2("v" #op "pd", x, y)
#define GW_PICK_ps512(op, x, y) GW_ASSEMBLE2("v" #op "ps", x, y)
#define GW_SQRT_pd512(T, lanes, f) GW_ASSEMBLE1(T, "vsqrtpd", x)
#define GW_SQRT_ps512(T, lanes, f) GW_ASSEMBLE1(T, "vsqrtps", x)
#define GW_ROUND_pd512(x, mode, function) __builtin_ia32_rndscalepd_mask(x, mode, x, -1, 4)
#define GW_ROUND_ps512(x, mode, function) __builtin_ia32_rndscaleps_mask(x, mode, x, -1, 4)

#define GW_ASSEMBLE1(T, op, x) ({ T gw_result; __asm__(op " {%1, %0|%0, %1}" : "=v"(gw_result) : "v"(x)); gw_result; })
#define GW_ASSEMBLE2(op, x, y) ({ __typeof__(x) gw_result; \
    __asm__(op " {%2, %1, %0|%0, %1, %2}" : "=v"(gw_result) : "v"(x), "v"(y)); gw_result; })

#undef GW_INSTRUCTIONS
#define GW_INSTRUCTIONS GW_WIDEST

#define gw_signs_f64x8 gw_splat_i64x8(-__LONG_MAX__ - 1)
#define gw_signs_f32x16 gw_splat_i32x16(-__INT_MAX__ - 1)

GW_INTEGERS(i64x8, gw_i64x8, long, 8, gw_i64x8, GW_FORM(pd512))
GW_INTEGERS(u64x8, gw_u64x8, unsigned long, 8, gw_i64x8, GW_FORM(pd512))
GW_INTEGERS(i32x16, gw_i32x16, int, 16, gw_i32x16, GW_FORM(ps512))
GW_INTEGERS(u32x16, gw_u32x16, unsigned, 16, gw_i32x16, GW_FORM(ps512))
GW_REALS(f64x8, gw_f64x8, double, 8, gw_i64x8, GW_FORM(pd512), )
GW_REALS(f32x16, gw_f32x16, float, 16, gw_i32x16, GW_FORM(ps512), f)

/* A comparison is left in the open, so that the compiler can keep it in a mask register. */
#define gw_mask_i64x8(comparison) (comparison)
#define gw_mask_i32x16(comparison) (comparison)
GW_MASKS(i64x8, gw_i64x8, 8, GW_FORM(pd512))
GW_MASKS(i32x16, gw_i32x16, 16, GW_FORM(ps512))

/* GCC 12 converts these in two halves. */
#ifdef GW_PORTABLE
#define GW_RESIZE(T, op, x) __builtin_convertvector(x, T)
#else
#define GW_RESIZE GW_ASSEMBLE1
#endif
GW_PRIMITIVE gw_f64x8 gw_f64x8_of_f32x8(gw_f32x8 x) { return GW_RESIZE(gw_f64x8, "vcvtps2pd", x); }
GW_PRIMITIVE gw_f64x8 gw_f64x8_of_i32x8(gw_i32x8 x) { return GW_RESIZE(gw_f64x8, "vcvtdq2pd", x); }
GW_PRIMITIVE gw_i64x8 gw_i64x8_of_i32x8(gw_i32x8 x) { return GW_RESIZE(gw_i64x8, "vpmovsxdq", x); }
GW_PRIMITIVE gw_i32x8 gw_i32x8_of_i64x8(gw_i64x8 x) { return GW_RESIZE(gw_i32x8, "vpmovqd", x); }

#ifdef __clang__
/* Unless the whole file is for AVX-512, Clang passes these vectors in memory, where the library does not look. */
typedef union { gw_f64x8 whole; gw_f64x4 half[2]; } gw_halves_f64x8;
typedef union { gw_f32x16 whole; gw_f32x8 half[2]; } gw_halves_f32x16;
#define GW_IN_HALVES1(name, tag, narrow) GW_PRIMITIVE gw_##tag gw_##name##_##tag(gw_##tag x) { \
    gw_halves_##tag a = {x}; \
    return (gw_halves_##tag){.half = {gw_##name##_##narrow(a.half[0]), gw_##name##_##narrow(a.half[1])}}.whole; }
#define GW_IN_HALVES2(name, tag, narrow) GW_PRIMITIVE gw_##tag gw_##name##_##tag(gw_##tag x, gw_##tag y) { \
    gw_halves_##tag a = {x}, b = {y}; \
    return (gw_halves_##tag){.half = {gw_##name##_##narrow(a.half[0], b.half[0]), gw_##name##_##narrow(a.half[1], b.half[1])}}.whole; }
#define GW_WIDEST_MATHS(arity, how, name) GW_IN_HALVES##arity(name, f64x8, f64x4) GW_IN_HALVES##arity(name, f32x16, f32x8)
#else
#define GW_WIDEST_MATHS(arity, how, name) \
    GW_MATHS##arity(how, name, name, f64x8, pd512, 8, e) GW_MATHS##arity(how, name, name##f, f32x16, ps512, 16, e)
#endif
GW_EACH_MATHS(GW_WIDEST_MATHS)

#endif

#endif
