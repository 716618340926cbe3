/* Edges: a reaction that diffuses on a torus, whose neighbours are found by remainders. */
#include "bench.h"

static int width, height;
static double *phase, *spare;

static void relax(int nx, int ny, const double *restrict from, double *restrict to) {
#pragma acc parallel loop collapse(2) present(from[0 : nx * ny], to[0 : nx * ny])
#pragma omp parallel for
    for (int j = 0; j < ny; j++)
#pragma omp simd
        for (int i = 0; i < nx; i++) {
            int west = (i + nx - 1) % nx, east = (i + 1) % nx, south = (j + ny - 1) % ny, north = (j + 1) % ny;
            double u = from[j * nx + i];
            double around = from[j * nx + west] + from[j * nx + east] + from[south * nx + i] + from[north * nx + i];
            to[j * nx + i] = u + 0.1 * (around - 4 * u) + 0.01 * u * (1 - u * u);
        }
}

static void setup(int tiny) {
    width = tiny ? 37 : 353, height = tiny ? 11 : 280;
    phase = random_array(width * height), spare = random_array(width * height);
}

static void run(void) {
#pragma acc data copy(phase[0 : width * height]) create(spare[0 : width * height])
    for (int step = 0; step < 40; step++) {
        relax(width, height, phase, spare);
        relax(width, height, spare, phase);
    }
}

static double answer(void) { return checksum(phase, width * height); }
