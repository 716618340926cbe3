/* Triangular: LU factorisation without pivoting, so that each step has less to do than the last. */
#include "bench.h"

static int size;
static double *matrix, *factors;

static void factorise(int n, double original[restrict n][n], double a[restrict n][n]) {
#pragma acc data copyin(original[0 : n]) copyout(a[0 : n])
    {
#pragma acc parallel loop tile(32, 4)
#pragma omp parallel for
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                a[i][j] = original[i][j];
        for (int k = 0; k < n - 1; k++) {
#pragma acc parallel loop gang
#pragma omp parallel for
            for (int i = k + 1; i < n; i++) {
                double multiple = a[i][k] / a[k][k];
#pragma acc loop vector
#pragma omp simd
                for (int j = k + 1; j < n; j++)
                    a[i][j] -= multiple * a[k][j];
                a[i][k] = multiple;
            }
        }
    }
}

static void setup(int tiny) {
    size = tiny ? 37 : 650;
    matrix = random_array(size * size), factors = random_array(size * size);
    for (int i = 0; i < size; i++)
        matrix[i * size + i] += size;
}

static void run(void) { factorise(size, (void *)matrix, (void *)factors); }

static double answer(void) { return checksum(factors, size * size); }
