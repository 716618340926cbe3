/* Tiny: thousands of regions over short vectors, half of them with a reduction. */
#include "bench.h"

static int size, iterations;
static double *x, *y, norms;

static double step(int n, double *restrict a, const double *b, double factor) {
    double norm = 0;
#pragma acc parallel loop present(a[0 : n], b[0 : n])
#pragma omp parallel for simd
    for (int i = 0; i < n; i++)
        a[i] = factor * a[i] + b[i];
#pragma acc parallel loop reduction(+ : norm) present(a[0 : n])
#pragma omp parallel for simd reduction(+ : norm)
    for (int i = 0; i < n; i++)
        norm += a[i] * a[i];
    return sqrt(norm);
}

static void setup(int tiny) {
    size = 500, iterations = tiny ? 5 : 10000;
    x = random_array(size), y = random_array(size);
}

static void run(void) {
#pragma acc data copy(x[0 : size]) copyin(y[0 : size])
    for (int iteration = 0; iteration < iterations; iteration++)
        norms += step(size, x, y, 1 / (2.0 + iteration % 7));
}

static double answer(void) { return norms; }
