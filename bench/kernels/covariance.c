/* Triangular: the lower half of a covariance matrix, so that later rows cost more. */
#include "bench.h"

enum { SAMPLES = 200 };
static int size;
static double *series, *covariance;

static void covary(int n, const double *x, double *restrict c) {
#pragma acc parallel loop gang copyin(x[0 : n * SAMPLES]) copy(c[0 : n * n])
#pragma omp parallel for schedule(dynamic, 8)
    for (int i = 0; i < n; i++) {
#pragma acc loop worker
        for (int j = 0; j <= i; j++) {
            double sum = 0;
#pragma acc loop vector reduction(+ : sum)
#pragma omp simd reduction(+ : sum)
            for (int k = 0; k < SAMPLES; k++)
                sum += x[i * SAMPLES + k] * x[j * SAMPLES + k];
            c[i * n + j] = sum / SAMPLES;
        }
    }
}

static void setup(int tiny) {
    size = tiny ? 23 : 901;
    series = random_array(size * SAMPLES), covariance = random_array(size * size);
}

static void run(void) { covary(size, series, covariance); }

static double answer(void) { return checksum(covariance, size * size); }
