/* Columns: a tridiagonal solve down each column of a grid, with scratch space as large as the grid. */
#include "bench.h"

enum { LEVELS = 60 };
static int width;
static double *diagonal, *solution, *scratch;

static void solve(int n, const double *d, double *restrict x, double *restrict c) {
#pragma acc parallel loop present(d[0 : LEVELS * n], x[0 : LEVELS * n], c[0 : LEVELS * n])
#pragma omp parallel for simd
    for (int i = 0; i < n; i++) {
        double upper = 0, value = 0;
#pragma acc loop seq
        for (int k = 0; k < LEVELS; k++) {
            upper = 1 / (2.5 + d[k * n + i] - upper);
            value = (x[k * n + i] + value) * upper;
            c[k * n + i] = upper;
            x[k * n + i] = value;
        }
#pragma acc loop seq
        for (int k = LEVELS - 2; k >= 0; k--)
            x[k * n + i] += c[k * n + i] * x[(k + 1) * n + i];
    }
}

static void setup(int tiny) {
    width = tiny ? 37 : 15000;
    diagonal = random_array(LEVELS * width), solution = random_array(LEVELS * width);
    scratch = random_array(LEVELS * width);
}

static void run(void) {
#pragma acc data copyin(diagonal[0 : LEVELS * width]) copy(solution[0 : LEVELS * width])           \
    create(scratch[0 : LEVELS * width])
    for (int step = 0; step < 5; step++)
        solve(width, diagonal, solution, scratch);
}

static double answer(void) { return checksum(solution, LEVELS * width); }
