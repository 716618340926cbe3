/* Streams: a sum reduction over arrays larger than the cache. */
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
    size = tiny ? 1003 : 9000001;
    x = random_array(size), y = random_array(size);
    facts.bytes = 3 * 16.0 * size;
}

static void run(void) {
#pragma acc data copyin(x[0 : size], y[0 : size])
    for (int lag = 0; lag < 3; lag++)
        total += dot(size - lag, x, y + lag);
}

static double answer(void) { return total; }
