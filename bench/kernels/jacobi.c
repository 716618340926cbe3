/* Stencils: 2-D Jacobi relaxation, with a max reduction for the change. */
#include "bench.h"

static int size;
static double *grid, *next, changes;

static double relax(int n, const double *restrict u, double *restrict v) {
    double change = 0;
#pragma acc parallel loop collapse(2) reduction(max : change) present(u[0 : n * n], v[0 : n * n])
#pragma omp parallel for reduction(max : change)
    for (int j = 1; j < n - 1; j++) {
#pragma omp simd reduction(max : change)
        for (int i = 1; i < n - 1; i++) {
            int at = j * n + i;
            v[at] = 0.25 * (u[at - 1] + u[at + 1] + u[at - n] + u[at + n]);
            change = fmax(change, fabs(v[at] - u[at]));
        }
    }
    return change;
}

static void setup(int tiny) {
    size = tiny ? 37 : 1000;
    grid = random_array(size * size), next = random_array(size * size);
}

static void run(void) {
#pragma acc data copy(grid[0 : size * size], next[0 : size * size])
    for (int sweep = 0; sweep < 10; sweep++) {
        changes += relax(size, grid, next);
        changes += relax(size, next, grid);
    }
}

static double answer(void) { return changes * checksum(grid, size * size); }
