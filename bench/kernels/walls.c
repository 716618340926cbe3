/* Edges: diffusion in a box, in which every cell tests whether it has each neighbour. */
#include "bench.h"

static int width, height;
static double *heat, *spare;

static void diffuse(int nx, int ny, const double *restrict from, double *restrict to) {
#pragma acc parallel loop collapse(2) present(from[0 : nx * ny], to[0 : nx * ny])
#pragma omp parallel for
    for (int j = 0; j < ny; j++)
#pragma omp simd
        for (int i = 0; i < nx; i++) {
            int at = j * nx + i;
            double gain = 0;
            if (i > 0)
                gain += from[at - 1] - from[at];
            if (i < nx - 1)
                gain += from[at + 1] - from[at];
            if (j > 0)
                gain += from[at - nx] - from[at];
            if (j < ny - 1)
                gain += from[at + nx] - from[at];
            to[at] = from[at] + 0.2 * gain;
        }
}

static void setup(int tiny) {
    width = tiny ? 37 : 353, height = tiny ? 11 : 280;
    heat = random_array(width * height), spare = random_array(width * height);
}

static void run(void) {
#pragma acc data copy(heat[0 : width * height]) create(spare[0 : width * height])
    for (int step = 0; step < 100; step++) {
        diffuse(width, height, heat, spare);
        diffuse(width, height, spare, heat);
    }
}

static double answer(void) { return checksum(heat, width * height); }
