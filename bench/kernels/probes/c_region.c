/* The cost of a region: a short loop, in a function that is called through a pointer so that it is not inlined. */
#include "../bench.h"

enum { SIZE = 64 };
static int regions;
static double *x, *y;

static void blend(int n, double *restrict a, const double *b, double factor) {
#pragma acc parallel loop present(a[0 : n], b[0 : n])
    for (int i = 0; i < n; i++)
        a[i] = factor * a[i] + b[i];
}

static void (*volatile step)(int, double *, const double *, double) = blend;

static void setup(int tiny) {
    facts.regions = regions = tiny ? 5 : 200000;
    x = random_array(SIZE), y = random_array(SIZE);
}

static void run(void) {
#pragma acc data copy(x[0 : SIZE]) copyin(y[0 : SIZE])
    for (int region = 0; region < regions; region++)
        step(SIZE, x, y, 0.5);
}

static double answer(void) { return checksum(x, SIZE); }
