/* Every reduction operator on the floating and complex types. */
#include "reduce.h"
#include <complex.h>
#include <math.h>

static double x[BIG];

static void imaginary_parts(void) {
    double complex sum = I, turn = 2;
#pragma acc parallel loop reduction(+ : sum) reduction(* : turn)
    for (int i = 0; i < BIG; i++) {
        sum += 1 + 2 * I;
        turn *= I;
    }
    CHECK(creal(sum) == BIG && cimag(sum) == 2 * BIG + 1);
    CHECK(turn == (BIG % 4 == 1 ? 2 : -2) * I);
}

static void infinities_and_nans(void) {
    double largest = -INFINITY, smallest = INFINITY, sum = 0;
    FILL(x, BIG, i, -INFINITY);
#pragma acc parallel loop reduction(max : largest) reduction(min : smallest)
    for (int i = 0; i < BIG; i++) {
        largest = fmax(largest, x[i]);
        smallest = fmin(smallest, -x[i]);
    }
    CHECK(largest == -INFINITY && smallest == INFINITY);

    FILL(x, BIG, i, i % 5 == 2 ? NAN : i);
#pragma acc parallel loop reduction(max : largest) reduction(min : smallest) reduction(+ : sum)
    for (int i = 0; i < BIG; i++) {
        largest = fmax(largest, x[i]);
        smallest = fmin(x[i], smallest);
        sum += x[i];
    }
    CHECK(largest == BIG - 2 && smallest == 0);
    CHECK(isnan(sum));
}

static double harmonic(void) {
    double sum = 0;
#pragma acc parallel loop reduction(+ : sum)
    for (int i = 1; i <= 3 * BIG; i++)
        sum += 1.0 / i;
    return sum;
}

static void same_bits_every_time(void) {
    double first = harmonic();
    CHECK(fabs(first - log(3 * BIG + 0.5) - 0.5772156649015329) < 1.0 / BIG / BIG);
    CHECK_EACH(attempt, 20, harmonic() == first);
}

int main(void) {
    ARITHMETIC(float);
    ARITHMETIC(double);
    if (ON_CPU)
        ARITHMETIC(long double);
    ARITHMETIC(float complex);
    ARITHMETIC(double complex);
    if (ON_CPU)
        ARITHMETIC(long double complex);
    EXTREMES(float, -1e6f, 1e6f);
    EXTREMES(double, -1e15, 1e15);
    if (ON_CPU)
        EXTREMES(long double, -1e15L, 1e15L);
    imaginary_parts();
    infinities_and_nans();
    same_bits_every_time();
    return finish();
}
