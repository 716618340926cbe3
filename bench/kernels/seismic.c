/* Stencils: an eighth-order acoustic wave in three dimensions, in single precision. */
#include "bench.h"

enum { HALO = 4 };
static int width, depth, height, cells;
static float *current, *previous, *velocity;

static void propagate(int nx, int ny, int nz, float p[restrict nz][ny][nx], float q[restrict nz][ny][nx],
                      float speed[restrict nz][ny][nx]) {
    const float c[HALO + 1] = {-205.f / 72, 8.f / 5, -1.f / 5, 8.f / 315, -1.f / 560};
#pragma acc parallel loop gang collapse(2) vector_length(128) present(p[0 : nz], q[0 : nz], speed[0 : nz]) copyin(c)
#pragma omp parallel for collapse(2)
    for (int k = HALO; k < nz - HALO; k++)
        for (int j = HALO; j < ny - HALO; j++) {
#pragma acc loop vector
#pragma omp simd
            for (int i = HALO; i < nx - HALO; i++) {
                float laplacian = 3 * c[0] * p[k][j][i];
#pragma acc loop seq
                for (int r = 1; r <= HALO; r++)
                    laplacian += c[r] * (p[k][j][i - r] + p[k][j][i + r] + p[k][j - r][i] + p[k][j + r][i] +
                                         p[k - r][j][i] + p[k + r][j][i]);
                q[k][j][i] = 2 * p[k][j][i] - q[k][j][i] + 0.1f * speed[k][j][i] * laplacian;
            }
        }
}

static void setup(int tiny) {
    width = tiny ? 29 : 203, depth = tiny ? 13 : 150, height = tiny ? 11 : 90;
    cells = width * depth * height;
    current = random_floats(cells), previous = random_floats(cells), velocity = random_floats(cells);
    facts.tolerance = 1e-5;
}

static void run(void) {
#pragma acc data copy(current[0 : cells], previous[0 : cells]) copyin(velocity[0 : cells])
    for (int step = 0; step < 3; step++) {
        propagate(width, depth, height, (void *)current, (void *)previous, (void *)velocity);
        propagate(width, depth, height, (void *)previous, (void *)current, (void *)velocity);
    }
}

static double answer(void) { return checksum_floats(current, cells); }
