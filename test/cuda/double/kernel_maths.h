// CUDA's maths functions and integer intrinsics, served by the host's libm.
#pragma once

// Declares a function's double form, its f form, and the overload for floats.
#define FORMS(name, result, parameters, arguments)                                                 \
    extern "C" result(double) name parameters(double);                                             \
    extern "C" result(float) name##f parameters(float);                                            \
    inline result(float) name parameters(float) { return name##f arguments; }
#define SAME(T) T
#define INT(T) int
#define LONG(T) long
#define LONG_LONG(T) long long
#define VOID(T) void
#define X(T) (T x)
#define X_Y(T) (T x, T y)
#define X_Y_Z(T) (T x, T y, T z)
#define X_INT(T) (T x, int y)
#define X_LONG(T) (T x, long y)
#define INT_X(T) (int x, T y)
#define X_OUT(T) (T x, T *y)
#define X_OUT_INT(T) (T x, int *y)
#define X_OUT_OUT(T) (T x, T *y, T *z)
#define X_Y_OUT_INT(T) (T x, T y, int *z)
#define UNARY(name) FORMS(name, SAME, X, (x))
#define BINARY(name) FORMS(name, SAME, X_Y, (x, y))

UNARY(acos) UNARY(acosh) UNARY(asin) UNARY(asinh) UNARY(atan) UNARY(atanh) UNARY(cbrt) UNARY(ceil)
UNARY(cos) UNARY(cosh) UNARY(erf) UNARY(erfc) UNARY(exp) UNARY(exp10) UNARY(exp2) UNARY(expm1)
UNARY(fabs) UNARY(floor) UNARY(j0) UNARY(j1) UNARY(lgamma) UNARY(log) UNARY(log10) UNARY(log1p)
UNARY(log2) UNARY(logb) UNARY(nearbyint) UNARY(rint) UNARY(round) UNARY(sin) UNARY(sinh) UNARY(sqrt)
UNARY(tan) UNARY(tanh) UNARY(tgamma) UNARY(trunc) UNARY(y0) UNARY(y1)
BINARY(atan2) BINARY(copysign) BINARY(fdim) BINARY(fmax) BINARY(fmin) BINARY(fmod) BINARY(hypot)
BINARY(nextafter) BINARY(pow) BINARY(remainder)
FORMS(fma, SAME, X_Y_Z, (x, y, z))
FORMS(ilogb, INT, X, (x))
FORMS(lrint, LONG, X, (x)) FORMS(lround, LONG, X, (x))
FORMS(llrint, LONG_LONG, X, (x)) FORMS(llround, LONG_LONG, X, (x))
FORMS(ldexp, SAME, X_INT, (x, y)) FORMS(scalbn, SAME, X_INT, (x, y)) FORMS(scalbln, SAME, X_LONG, (x, y))
FORMS(jn, SAME, INT_X, (x, y)) FORMS(yn, SAME, INT_X, (x, y))
FORMS(modf, SAME, X_OUT, (x, y)) FORMS(frexp, SAME, X_OUT_INT, (x, y))
FORMS(sincos, VOID, X_OUT_OUT, (x, y, z)) FORMS(remquo, SAME, X_Y_OUT_INT, (x, y, z))

#undef FORMS
#undef SAME
#undef INT
#undef LONG
#undef LONG_LONG
#undef VOID
#undef X
#undef X_Y
#undef X_Y_Z
#undef X_INT
#undef X_LONG
#undef INT_X
#undef X_OUT
#undef X_OUT_INT
#undef X_OUT_OUT
#undef X_Y_OUT_INT
#undef UNARY
#undef BINARY

extern "C" double nan(const char *);
extern "C" float nanf(const char *);
inline double rsqrt(double x) { return 1 / sqrt(x); }
inline float rsqrtf(float x) { return 1 / sqrtf(x); }

#define REAL(T, initial)                                                                           \
    inline int isnan(T x) { return __builtin_isnan(x); }                                           \
    inline int isinf(T x) { return __builtin_isinf(x); }                                           \
    inline int isfinite(T x) { return __builtin_isfinite(x); }                                     \
    inline int signbit(T x) { return __builtin_signbit(x); }                                       \
    inline T abs(T x) { return fabs(x); }                                                          \
    inline T min(T x, T y) { return fmin(x, y); }                                                  \
    inline T max(T x, T y) { return fmax(x, y); }                                                  \
    inline T __##initial##add_rn(T x, T y) { return x + y; }                                       \
    inline T __##initial##sub_rn(T x, T y) { return x - y; }                                       \
    inline T __##initial##mul_rn(T x, T y) { return x * y; }                                       \
    inline T __##initial##div_rn(T x, T y) { return x / y; }
REAL(float, f) REAL(double, d)
#undef REAL

#define INTEGER(T)                                                                                 \
    inline T abs(T x) { return x < 0 ? -x : x; }                                                   \
    inline T min(T x, T y) { return x < y ? x : y; }                                               \
    inline T max(T x, T y) { return x > y ? x : y; }                                               \
    inline unsigned T min(unsigned T x, unsigned T y) { return x < y ? x : y; }                    \
    inline unsigned T max(unsigned T x, unsigned T y) { return x > y ? x : y; }
INTEGER(int) INTEGER(long) INTEGER(long long)
#undef INTEGER
inline long labs(long x) { return abs(x); }
inline long long llabs(long long x) { return abs(x); }

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x ? __builtin_clz(x) : 32; }
inline int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline int __mulhi(int x, int y) { return (long long)x * y >> 32; }
inline unsigned __umulhi(unsigned x, unsigned y) { return (unsigned long long)x * y >> 32; }
inline long long __mul64hi(long long x, long long y) { return (__int128)x * y >> 64; }
inline unsigned long long __umul64hi(unsigned long long x, unsigned long long y) { return (unsigned __int128)x * y >> 64; }

#define REINTERPRET(name, From, To) inline To name(From x) { union { From from; To to; } both = {x}; return both.to; }
REINTERPRET(__double_as_longlong, double, long long) REINTERPRET(__longlong_as_double, long long, double)
REINTERPRET(__float_as_int, float, int) REINTERPRET(__int_as_float, int, float)
REINTERPRET(__float_as_uint, float, unsigned) REINTERPRET(__uint_as_float, unsigned, float)
#undef REINTERPRET
