/* Columns: light down and up through layers of air, with two private arrays, in single precision. */
#include "bench.h"

enum { LAYERS = 47 };
static int columns;
static float *thickness, *emission, *albedo, *heating;

static void radiate(int n, float tau[restrict LAYERS][n], float source[restrict LAYERS][n],
                    const float *restrict ground, float rate[restrict LAYERS][n]) {
    float down[LAYERS + 1], passed[LAYERS];
#pragma acc parallel loop gang vector private(down, passed)                                        \
    present(tau[0 : LAYERS], source[0 : LAYERS], ground[0 : n], rate[0 : LAYERS])
#pragma omp parallel for private(down, passed)
    for (int i = 0; i < n; i++) {
        down[0] = 1;
        for (int k = 0; k < LAYERS; k++) {
            passed[k] = 1 / (1 + tau[k][i] * (1 + 0.5f * tau[k][i]));
            down[k + 1] = down[k] * passed[k] + source[k][i] * (1 - passed[k]);
        }
        float up = ground[i] * down[LAYERS];
        for (int k = LAYERS - 1; k >= 0; k--) {
            float above = up * passed[k] + source[k][i] * (1 - passed[k]);
            rate[k][i] += (down[k] - above) - (down[k + 1] - up);
            up = above;
        }
    }
}

static void setup(int tiny) {
    columns = tiny ? 37 : 13825;
    thickness = random_floats(LAYERS * columns), emission = random_floats(LAYERS * columns);
    albedo = random_floats(columns), heating = random_floats(LAYERS * columns);
    facts.tolerance = 1e-5;
}

static void run(void) {
#pragma acc data copyin(thickness[0 : LAYERS * columns], emission[0 : LAYERS * columns], albedo[0 : columns])      \
    copy(heating[0 : LAYERS * columns])
    for (int band = 0; band < 12; band++)
        radiate(columns, (void *)thickness, (void *)emission, albedo, (void *)heating);
}

static double answer(void) { return checksum_floats(heating, LAYERS * columns); }
