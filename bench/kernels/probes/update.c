/* The bandwidth of memory when all that is read is also written, so that the cache fetches nothing uncounted. */
#include "../bench.h"

static int size;
static double *x, *y;

static void setup(int tiny) {
    size = tiny ? 1003 : 12000000;
    x = random_array(size), y = random_array(size);
    facts.bytes = 32.0 * size;
}

static void run(void) {
    double *a = x, *b = y;
#pragma omp parallel for simd
    for (int i = 0; i < size; i++)
        a[i] += 1, b[i] += 2;
}

static double answer(void) { return checksum(x, size) + checksum(y, size); }
