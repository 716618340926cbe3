/* A transpose in tiles: by a clause in OpenACC, and by hand in OpenMP. */
#include "bench.h"

enum { TILE = 32 };
static int size;
static double *matrix, *transposed;

static void transpose(int n, const double *a, double *restrict b) {
#ifdef _OPENACC
#pragma acc parallel loop tile(TILE, TILE) copyin(a[0 : n * n]) copy(b[0 : n * n])
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            b[i * n + j] += a[j * n + i];
#else
#pragma omp parallel for collapse(2)
    for (int top = 0; top < n; top += TILE)
        for (int left = 0; left < n; left += TILE) {
            int bottom = top + TILE < n ? top + TILE : n, right = left + TILE < n ? left + TILE : n;
            for (int i = top; i < bottom; i++)
                for (int j = left; j < right; j++)
                    b[i * n + j] += a[j * n + i];
        }
#endif
}

static void setup(int tiny) {
    size = tiny ? 45 : 2000;
    matrix = random_array(size * size), transposed = random_array(size * size);
}

static void run(void) {
    for (int pass = 0; pass < 2; pass++)
        transpose(size, matrix, transposed);
}

static double answer(void) { return checksum(transposed, size * size); }
