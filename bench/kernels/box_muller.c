/* Maths: log-normal samples by the Box-Muller transform, with four maths calls for each element. */
#include "bench.h"

static int size;
static double *first, *second, *samples;

static void transform(int n, const double *u, const double *v, double *restrict out) {
#pragma acc parallel loop copyin(u[0 : n], v[0 : n]) copyout(out[0 : n])
#pragma omp parallel for simd
    for (int i = 0; i < n; i++)
        out[i] = exp(0.3 * sqrt(-2 * log(1 - u[i])) * cos(2 * M_PI * v[i]));
}

static void setup(int tiny) {
    size = tiny ? 1003 : 1500001;
    first = random_array(size), second = random_array(size), samples = random_array(size);
}

static void run(void) { transform(size, first, second, samples); }

static double answer(void) { return checksum(samples, size); }
