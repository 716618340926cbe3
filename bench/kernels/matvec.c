/* Dense: a matrix in the cache times a vector, with gangs over rows and a reduction along each. */
#include "bench.h"

static int size;
static double *matrix, *x, *y;

static void apply(int n, const double *a, const double *in, double *restrict out) {
#pragma acc parallel loop gang present(a[0 : n * n], in[0 : n], out[0 : n])
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        double sum = 0;
#pragma acc loop vector reduction(+ : sum)
#pragma omp simd reduction(+ : sum)
        for (int j = 0; j < n; j++)
            sum += a[i * n + j] * in[j];
        out[i] = 2 * sum / n;
    }
}

static void setup(int tiny) {
    size = tiny ? 37 : 1003;
    matrix = random_array(size * size), x = random_array(size), y = random_array(size);
    facts.flops = 60 * 2.0 * size * size;
}

static void run(void) {
#pragma acc data copyin(matrix[0 : size * size]) copy(x[0 : size]) create(y[0 : size])
    for (int pass = 0; pass < 30; pass++) {
        apply(size, matrix, x, y);
        apply(size, matrix, y, x);
    }
}

static double answer(void) { return checksum(x, size); }
