/* A sum reduction over arrays that fit in the cache. */
#include "bench.h"

static int size;
static double *x, *y, total;

static double dot(int n, const double *a, const double *b) {
    double sum = 0;
#pragma acc parallel loop reduction(+ : sum) present(a[0 : n], b[0 : n])
#pragma omp parallel for simd reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}

static void setup(int tiny) {
    size = tiny ? 1003 : 400000;
    x = random_array(size), y = random_array(size);
}

static void run(void) {
#pragma acc data copyin(x[0 : size], y[0 : size])
    for (int lag = 0; lag < 100; lag++)
        total += dot(size - lag, x, y + lag);
}

static double answer(void) { return total; }
