/* A seven-point stencil on arrays of run-time shape. */
#include "bench.h"

static int size;
static double *field, *next;

static void diffuse(int n, double u[restrict n][n][n], double v[restrict n][n][n]) {
#pragma acc parallel loop collapse(3) present(u[0 : n], v[0 : n])
#pragma omp parallel for collapse(2)
    for (int k = 1; k < n - 1; k++)
        for (int j = 1; j < n - 1; j++)
#pragma omp simd
            for (int i = 1; i < n - 1; i++)
                v[k][j][i] = 0.4 * u[k][j][i] + 0.1 * (u[k][j][i - 1] + u[k][j][i + 1] + u[k][j - 1][i] +
                                                       u[k][j + 1][i] + u[k - 1][j][i] + u[k + 1][j][i]);
}

static void setup(int tiny) {
    size = tiny ? 13 : 110;
    field = random_array(size * size * size), next = random_array(size * size * size);
}

static void run(void) {
#pragma acc data copy(field[0 : size * size * size], next[0 : size * size * size])
    for (int step = 0; step < 6; step++) {
        diffuse(size, (void *)field, (void *)next);
        diffuse(size, (void *)next, (void *)field);
    }
}

static double answer(void) { return checksum(field, size * size * size); }
