// Takes the address of each function and overload that the double offers, by its exact type, so that
// the real NVRTC refuses this if it lacks one.
template <class F> __device__ void has(F *) {}
#define HAS(result, name, ...) has<result(__VA_ARGS__)>(name);
#define FORMS(name, doubles, floats) has<doubles>(name); has<floats>(name##f);
#define UNARY(name) FORMS(name, double(double), float(float)) HAS(float, name, float)
#define BINARY(name) FORMS(name, double(double, double), float(float, float)) HAS(float, name, float, float)
#define SHUFFLES(T) HAS(T, __shfl_sync, unsigned, T, int, int) HAS(T, __shfl_xor_sync, unsigned, T, int, int) \
    HAS(T, __shfl_up_sync, unsigned, T, unsigned, int) HAS(T, __shfl_down_sync, unsigned, T, unsigned, int) LDG(T)
#define LDG(T) HAS(T, __ldg, const T *)
#define ATOMIC(name, T) HAS(T, atomic##name, T *, T)
#define BITS(T) ATOMIC(And, T) ATOMIC(Or, T) ATOMIC(Xor, T) ATOMIC(Min, T) ATOMIC(Max, T)
#define ATOMICS(T) BITS(T) ATOMIC(Add, T) ATOMIC(Exch, T) HAS(T, atomicCAS, T *, T, T)
#define ORDERED(T) HAS(T, min, T, T) HAS(T, max, T, T)
#define SIGNED(T) ORDERED(T) HAS(T, abs, T)
#define REAL(T) SIGNED(T) HAS(int, isnan, T) HAS(int, isinf, T) HAS(int, isfinite, T) HAS(int, signbit, T)

typedef unsigned long long Word;

__device__ void library()
{
    UNARY(acos) UNARY(acosh) UNARY(asin) UNARY(asinh) UNARY(atan) UNARY(atanh) UNARY(cbrt) UNARY(ceil)
    UNARY(cos) UNARY(cosh) UNARY(erf) UNARY(erfc) UNARY(exp) UNARY(exp10) UNARY(exp2) UNARY(expm1)
    UNARY(fabs) UNARY(floor) UNARY(j0) UNARY(j1) UNARY(lgamma) UNARY(log) UNARY(log10) UNARY(log1p)
    UNARY(log2) UNARY(logb) UNARY(nearbyint) UNARY(rint) UNARY(round) UNARY(sin) UNARY(sinh) UNARY(sqrt)
    UNARY(tan) UNARY(tanh) UNARY(tgamma) UNARY(trunc) UNARY(y0) UNARY(y1)
    BINARY(atan2) BINARY(copysign) BINARY(fdim) BINARY(fmax) BINARY(fmin) BINARY(fmod) BINARY(hypot)
    BINARY(nextafter) BINARY(pow) BINARY(remainder)
    FORMS(rsqrt, double(double), float(float)) FORMS(ilogb, int(double), int(float))
    FORMS(lrint, long(double), long(float)) FORMS(lround, long(double), long(float))
    FORMS(llrint, long long(double), long long(float)) FORMS(llround, long long(double), long long(float))
    HAS(double, fma, double, double, double) HAS(float, fmaf, float, float, float)
    HAS(double, ldexp, double, int) HAS(double, scalbn, double, int) HAS(double, scalbln, double, long)
    HAS(double, jn, int, double) HAS(double, yn, int, double) HAS(double, nan, const char *)
    HAS(double, modf, double, double *) HAS(double, frexp, double, int *)
    HAS(void, sincos, double, double *, double *) HAS(double, remquo, double, double, int *)
    REAL(float) REAL(double) SIGNED(int) SIGNED(long) SIGNED(long long)
    ORDERED(unsigned) ORDERED(unsigned long) ORDERED(Word) HAS(long, labs, long) HAS(long long, llabs, long long)
    HAS(double, __dadd_rn, double, double) HAS(double, __dmul_rn, double, double) HAS(float, __fsub_rn, float, float)

    SHUFFLES(int) SHUFFLES(unsigned) SHUFFLES(long) SHUFFLES(unsigned long) SHUFFLES(long long) SHUFFLES(Word)
    SHUFFLES(float) SHUFFLES(double)
    LDG(char) LDG(signed char) LDG(unsigned char) LDG(short) LDG(unsigned short)
    LDG(int2) LDG(int4) LDG(float2) LDG(float4) LDG(double2)
    ATOMICS(int) ATOMICS(unsigned) ATOMICS(Word) BITS(long long) ATOMIC(Sub, int) ATOMIC(Sub, unsigned)
    ATOMIC(Inc, unsigned) ATOMIC(Dec, unsigned) ATOMIC(Add, float) ATOMIC(Add, double) ATOMIC(Exch, float)
    HAS(unsigned short, atomicCAS, unsigned short *, unsigned short, unsigned short)
}
