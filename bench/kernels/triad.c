/* Streams: a scaled sum of arrays larger than the cache. */
#include "bench.h"

static int size;
static double *x, *y, *z;

static void triad(int n, double *restrict a, const double *b, const double *c, double scalar) {
#pragma acc parallel loop copyout(a[0 : n]) copyin(b[0 : n], c[0 : n])
#pragma omp parallel for simd
    for (int i = 0; i < n; i++)
        a[i] = b[i] + scalar * c[i];
}

static void setup(int tiny) {
    size = tiny ? 1003 : 6000000;
    x = random_array(size), y = random_array(size), z = random_array(size);
    facts.bytes = 4 * 24.0 * size;
}

static void run(void) {
    for (int pass = 0; pass < 2; pass++) {
        triad(size, x, y, z, 0.4);
        triad(size, y, x, z, -0.3);
    }
}

static double answer(void) { return checksum(y, size); }
