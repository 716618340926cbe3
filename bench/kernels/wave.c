/* Tiny: many steps of waves on a small grid, in a kernels region with no restrict and no loop directive. */
#include "bench.h"

static int size, steps;
static double *pressure, *east, *north;

static void advance(int n, double *p, double *u, double *v) {
#pragma acc kernels present(p[0 : n * n], u[0 : n * n], v[0 : n * n])
#pragma omp parallel
    {
#pragma omp for
        for (int j = 1; j < n; j++)
#pragma omp simd
            for (int i = 1; i < n; i++) {
                u[j * n + i] -= 0.5 * (p[j * n + i] - p[j * n + i - 1]);
                v[j * n + i] -= 0.5 * (p[j * n + i] - p[(j - 1) * n + i]);
            }
#pragma omp for
        for (int j = 0; j < n - 1; j++)
#pragma omp simd
            for (int i = 0; i < n - 1; i++)
                p[j * n + i] -= 0.7 * (u[j * n + i + 1] - u[j * n + i] + v[(j + 1) * n + i] - v[j * n + i]);
    }
}

static void setup(int tiny) {
    size = tiny ? 21 : 42, steps = tiny ? 5 : 4000;
    pressure = random_array(size * size), east = random_array(size * size), north = random_array(size * size);
}

static void run(void) {
#pragma acc data copy(pressure[0 : size * size], east[0 : size * size], north[0 : size * size])
    for (int step = 0; step < steps; step++)
        advance(size, pressure, east, north);
}

static double answer(void) { return checksum(pressure, size * size); }
