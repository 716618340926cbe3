/* Vectors of 16 bytes: Arm's NEON, and SSE2 where a flag forbids AVX. */
#ifndef GW_SIMD128_H
#define GW_SIMD128_H

#ifdef __OPTIMIZE__
#define GW_SIMD 1
#else
#define GW_SIMD 0
#endif

#include "gangway_vectors.h"

GW_VECTOR(f64x2, double, 2)
GW_VECTOR(i64x2, long, 2)
GW_VECTOR(u64x2, unsigned long, 2)
GW_VECTOR(f32x2, float, 2)
GW_VECTOR(i32x2, int, 2)
GW_VECTOR(u32x2, unsigned, 2)
GW_VECTOR(f32x4, float, 4)
GW_VECTOR(i32x4, int, 4)
GW_VECTOR(u32x4, unsigned, 4)

#if GW_SIMD

/* Arm's processors see by themselves that whole lines are overwritten. */
#define GW_STREAM(T, to, x, streams) (void)(streams), *to = x
#define gw_end_streams() (void)0

#define gw_mask_i64x2(comparison) (comparison)
#define gw_mask_i32x2(comparison) (comparison)
#define gw_mask_i32x4(comparison) (comparison)
#define gw_signs_f64x2 gw_splat_i64x2(-__LONG_MAX__ - 1)
#define gw_signs_f32x2 gw_splat_i32x2(-__INT_MAX__ - 1)
#define gw_signs_f32x4 gw_splat_i32x4(-__INT_MAX__ - 1)

GW_INTEGERS(i64x2, gw_i64x2, long, 2, gw_i64x2, any)
GW_INTEGERS(u64x2, gw_u64x2, unsigned long, 2, gw_i64x2, any)
GW_INTEGERS(i32x2, gw_i32x2, int, 2, gw_i32x2, any)
GW_INTEGERS(u32x2, gw_u32x2, unsigned, 2, gw_i32x2, any)
GW_INTEGERS(i32x4, gw_i32x4, int, 4, gw_i32x4, any)
GW_INTEGERS(u32x4, gw_u32x4, unsigned, 4, gw_i32x4, any)
GW_REALS(f64x2, gw_f64x2, double, 2, gw_i64x2, any, )
GW_REALS(f32x2, gw_f32x2, float, 2, gw_i32x2, any, f)
GW_REALS(f32x4, gw_f32x4, float, 4, gw_i32x4, any, f)

GW_MASKS(i64x2, gw_i64x2, 2, any)
GW_MASKS(i32x2, gw_i32x2, 2, any)
GW_MASKS(i32x4, gw_i32x4, 4, any)
#define GW_ANY_INT GW_BITS_any

#define GW_NARROW_MATHS(arity, how, name) GW_MATHS##arity(GW_BY_LANE, name, name, f64x2, f64x2, 2, ) \
    GW_MATHS##arity(GW_BY_LANE, name, name##f, f32x2, f32x2, 2, ) GW_MATHS##arity(GW_BY_LANE, name, name##f, f32x4, f32x4, 4, )
GW_EACH_MATHS(GW_NARROW_MATHS)

#endif

#endif
