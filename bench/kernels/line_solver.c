/* Chains: implicit diffusion along the lines of a grid. For a GPU, one region fills whole grids with the coefficients,
 * and two more solve. The OpenMP version does all three for one line at a time. */
#include "bench.h"

enum { SIDE = 96 };

static int side;
static double (*heat)[SIDE][SIDE], (*conductivity)[SIDE][SIDE];

static inline double between(double left, double right) { return 2 * left * right / (left + right + 1e-3); }

#ifdef _OPENACC
static void diffuse(int n, double (*restrict u)[SIDE][SIDE], double (*restrict c)[SIDE][SIDE]) {
    double(*lower)[SIDE][SIDE] = malloc(n * sizeof *lower), (*upper)[SIDE][SIDE] = malloc(n * sizeof *upper);
#pragma acc data create(lower[0 : n], upper[0 : n]) present(u[0 : n], c[0 : n])
    {
#pragma acc parallel loop collapse(3)
        for (int k = 0; k < n; k++)
            for (int j = 1; j < n - 1; j++)
                for (int i = 0; i < n; i++) {
                    lower[k][j][i] = between(c[k][j - 1][i], c[k][j][i]);
                    upper[k][j][i] = between(c[k][j][i], c[k][j + 1][i]);
                }
#pragma acc parallel loop collapse(2)
        for (int k = 0; k < n; k++)
            for (int i = 0; i < n; i++) {
                double factor = 0;
                for (int j = 1; j < n - 1; j++) {
                    double pivot = 1 / (1 + lower[k][j][i] * (1 - factor) + upper[k][j][i]);
                    u[k][j][i] = (u[k][j][i] + lower[k][j][i] * u[k][j - 1][i]) * pivot;
                    upper[k][j][i] = factor = upper[k][j][i] * pivot;
                }
            }
#pragma acc parallel loop collapse(2)
        for (int k = 0; k < n; k++)
            for (int i = 0; i < n; i++)
                for (int j = n - 2; j > 0; j--)
                    u[k][j][i] += upper[k][j][i] * u[k][j + 1][i];
    }
    free(lower);
    free(upper);
}
#else
static void diffuse(int n, double (*restrict u)[SIDE][SIDE], double (*restrict c)[SIDE][SIDE]) {
#pragma omp parallel for
    for (int k = 0; k < n; k++)
        for (int i = 0; i < n; i++) {
            double lower[SIDE], upper[SIDE], factor = 0;
            for (int j = 1; j < n - 1; j++) {
                lower[j] = between(c[k][j - 1][i], c[k][j][i]);
                upper[j] = between(c[k][j][i], c[k][j + 1][i]);
            }
            for (int j = 1; j < n - 1; j++) {
                double pivot = 1 / (1 + lower[j] * (1 - factor) + upper[j]);
                u[k][j][i] = (u[k][j][i] + lower[j] * u[k][j - 1][i]) * pivot;
                upper[j] = factor = upper[j] * pivot;
            }
            for (int j = n - 2; j > 0; j--)
                u[k][j][i] += upper[j] * u[k][j + 1][i];
        }
}
#endif

static void setup(int tiny) {
    side = tiny ? 13 : SIDE;
    heat = (void *)random_array(side * SIDE * SIDE), conductivity = (void *)random_array(side * SIDE * SIDE);
}

static void run(void) {
#pragma acc data copy(heat[0 : side]) copyin(conductivity[0 : side])
    for (int step = 0; step < 5; step++)
        diffuse(side, heat, conductivity);
}

static double answer(void) { return checksum(&heat[0][0][0], side * SIDE * SIDE); }
