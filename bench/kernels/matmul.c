/* Dense: the textbook product of matrices. */
#include "bench.h"

static int size;
static double *left, *right, *product;

static void multiply(int n, const double *a, const double *b, double *restrict c) {
#pragma acc parallel loop collapse(2) copyin(a[0 : n * n], b[0 : n * n]) copyout(c[0 : n * n])
#pragma omp parallel for
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            double sum = 0;
#pragma acc loop reduction(+ : sum)
#pragma omp simd reduction(+ : sum)
            for (int k = 0; k < n; k++)
                sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
}

static void setup(int tiny) {
    size = tiny ? 29 : 470;
    left = random_array(size * size), right = random_array(size * size), product = random_array(size * size);
    facts.flops = 2.0 * size * size * size;
}

static void run(void) { multiply(size, left, right, product); }

static double answer(void) { return checksum(product, size * size); }
