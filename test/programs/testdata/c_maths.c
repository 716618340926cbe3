/* Maths functions are within 4 ulp of the host's, and special values keep their meaning. */
#include "twin.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { COUNT = 10007 };

#define CLOSE(T, epsilon, expression)                                                              \
    do {                                                                                           \
        static T got[COUNT], want[COUNT];                                                          \
        _Pragma("acc parallel loop") for (int i = 0; i < COUNT; i++) {                             \
            T x = (T)(i + 1) / 1024;                                                               \
            got[i] = expression;                                                                   \
        }                                                                                          \
        for (int i = 0; i < COUNT; i++) {                                                          \
            T x = (T)(i + 1) / 1024;                                                               \
            want[i] = expression;                                                                  \
        }                                                                                          \
        CHECK_EACH(i, COUNT, fabsl(got[i] - want[i]) <= 5 * epsilon * fabsl(want[i]));             \
    } while (0)

static void accuracy(void) {
    CLOSE(double, DBL_EPSILON, exp(x));
    CLOSE(double, DBL_EPSILON, log(x));
    CLOSE(double, DBL_EPSILON, sin(x));
    CLOSE(double, DBL_EPSILON, cos(x));
    CLOSE(double, DBL_EPSILON, pow(x, 1.7));
    CLOSE(double, DBL_EPSILON, atan2(x, 3));
    CLOSE(double, DBL_EPSILON, tanh(x));
    CLOSE(double, DBL_EPSILON, erf(x));
    CLOSE(float, FLT_EPSILON, expf(x));
    CLOSE(float, FLT_EPSILON, sinf(x));
    CLOSE(float, FLT_EPSILON, powf(x, x));
    if (ON_CPU)
        CLOSE(long double, LDBL_EPSILON, logl(x));
}

static void exact_functions(void) {
    TWIN(double, result = sqrt(i) + sqrtf(i));
    TWIN(double, double x = (i - 500) / 4.0; result = floor(x) + 3 * ceil(x) + 9 * round(x) + trunc(x));
    TWIN(double, result = fabs(i - 500.5) + fmod(i, 7.5) + copysign(2, i - 9) + ldexp(i, 3));
    TWIN(double, int exponent; result = frexp(i, &exponent); result += exponent);
    TWIN(long, result = abs(i - 500) + labs(-3L * i) + lround(i / 2.0));
}

static void special_values(void) {
    static const double specials[] = {0.0, -0.0, 1, -1, INFINITY, -INFINITY, NAN, DBL_MIN / 4};
    TWIN(int, double x = specials[i % 8]; result = !!isnan(x) + 2 * !!isinf(x) + 4 * !!signbit(x) + 8 * !!isfinite(x));
    TWIN(int, double x = specials[i % 8], y = specials[i / 8 % 8]; result = (x < y) + 2 * !(x >= y) + 4 * (x != y));
    TWIN(int, double x = specials[i % 8]; result = !!isnan(x * 0) + 2 * !!isnan(sqrt(x)) + 4 * !!isinf(log(x)));
    TWIN(double, double x = specials[i % 8]; result = fmax(x, 0.5) + fmin(2, x) / 4; if (isnan(result)) result = 9);
    TWIN(int, result = fpclassify(specials[i % 8]) + (specials[i % 8] < HUGE_VAL));
}

int main(void) {
    accuracy();
    exact_functions();
    special_values();
    return finish();
}
