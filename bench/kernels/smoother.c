/* Chains: a 27-point smoother, whose partial sums fill whole grids for a GPU. The OpenMP version keeps a line of each. */
#include "bench.h"

static int side;
static double *field, *spare;

#define AT(k, j, i) (((k) * n + (j)) * n + (i))
#define FACES(u, k, j, i) (u[AT(k, j - 1, i)] + u[AT(k, j + 1, i)] + u[AT(k - 1, j, i)] + u[AT(k + 1, j, i)])
#define EDGES(u, k, j, i) (u[AT(k - 1, j - 1, i)] + u[AT(k - 1, j + 1, i)] + u[AT(k + 1, j - 1, i)] + u[AT(k + 1, j + 1, i)])
#define BLEND(u, faces, edges, at, in_line)                                                                         \
    (0.125 * u[at] + 0.0625 * (u[at - 1] + u[at + 1] + faces[in_line]) +                                            \
     0.03125 * (faces[in_line - 1] + faces[in_line + 1] + edges[in_line]) + 0.015625 * (edges[in_line - 1] + edges[in_line + 1]))

#ifdef _OPENACC
static void smooth(int n, const double *restrict from, double *restrict to) {
    double *faces = malloc(sizeof(double) * n * n * n), *edges = malloc(sizeof(double) * n * n * n);
#pragma acc data create(faces[0 : n * n * n], edges[0 : n * n * n]) present(from[0 : n * n * n], to[0 : n * n * n])
    {
#pragma acc parallel loop collapse(3)
        for (int k = 1; k < n - 1; k++)
            for (int j = 1; j < n - 1; j++)
                for (int i = 0; i < n; i++) {
                    faces[AT(k, j, i)] = FACES(from, k, j, i);
                    edges[AT(k, j, i)] = EDGES(from, k, j, i);
                }
#pragma acc parallel loop collapse(3)
        for (int k = 1; k < n - 1; k++)
            for (int j = 1; j < n - 1; j++)
                for (int i = 1; i < n - 1; i++)
                    to[AT(k, j, i)] = BLEND(from, faces, edges, AT(k, j, i), AT(k, j, i));
    }
    free(faces);
    free(edges);
}
#else
static void smooth(int n, const double *restrict from, double *restrict to) {
#pragma omp parallel for
    for (int k = 1; k < n - 1; k++) {
        double faces[n], edges[n];
        for (int j = 1; j < n - 1; j++) {
#pragma omp simd
            for (int i = 0; i < n; i++) {
                faces[i] = FACES(from, k, j, i);
                edges[i] = EDGES(from, k, j, i);
            }
#pragma omp simd
            for (int i = 1; i < n - 1; i++)
                to[AT(k, j, i)] = BLEND(from, faces, edges, AT(k, j, i), i);
        }
    }
}
#endif

static void setup(int tiny) {
    side = tiny ? 13 : 130;
    field = random_array(side * side * side), spare = random_array(side * side * side);
}

static void run(void) {
#pragma acc data copy(field[0 : side * side * side], spare[0 : side * side * side])
    for (int step = 0; step < 4; step++) {
        smooth(side, field, spare);
        smooth(side, spare, field);
    }
}

static double answer(void) { return checksum(field, side * side * side); }
