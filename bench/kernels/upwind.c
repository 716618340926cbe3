/* Branchy: advection that takes its slopes from upwind, and limits them, in a wind that keeps changing sign. */
#include "bench.h"

static int width, height;
static double *tracer, *wind, *fluxes;

#pragma acc routine seq
static inline double minmod(double a, double b) {
    if (a * b <= 0)
        return 0;
    return fabs(a) < fabs(b) ? a : b;
}

static void advect(int nx, int ny, double *restrict q, const double *restrict u, double *restrict flux) {
#pragma acc parallel loop collapse(2) present(q[0 : nx * ny], u[0 : nx * ny], flux[0 : nx * ny])
#pragma omp parallel for
    for (int j = 0; j < ny; j++)
#pragma omp simd
        for (int i = 2; i < nx - 1; i++) {
            int at = j * nx + i;
            if (u[at] > 0)
                flux[at] = u[at] * (q[at - 1] + 0.5 * (1 - u[at]) * minmod(q[at - 1] - q[at - 2], q[at] - q[at - 1]));
            else
                flux[at] = u[at] * (q[at] - 0.5 * (1 + u[at]) * minmod(q[at + 1] - q[at], q[at] - q[at - 1]));
        }
#pragma acc parallel loop collapse(2) present(q[0 : nx * ny], flux[0 : nx * ny])
#pragma omp parallel for
    for (int j = 0; j < ny; j++)
#pragma omp simd
        for (int i = 2; i < nx - 2; i++)
            q[j * nx + i] -= flux[j * nx + i + 1] - flux[j * nx + i];
}

static void setup(int tiny) {
    width = tiny ? 37 : 701, height = tiny ? 11 : 500;
    tracer = random_array(width * height), wind = random_array(width * height), fluxes = random_array(width * height);
    for (int at = 0; at < width * height; at++)
        wind[at] = 0.1 * sin(0.07 * at) + 0.04 * (wind[at] - 0.5);
}

static void run(void) {
#pragma acc data copy(tracer[0 : width * height]) copyin(wind[0 : width * height]) create(fluxes[0 : width * height])
    for (int step = 0; step < 20; step++)
        advect(width, height, tracer, wind, fluxes);
}

static double answer(void) { return checksum(tracer, width * height); }
