/* Sparse: a 27-point matrix in padded rows, stored by columns as a GPU likes it, times a vector. */
#include "bench.h"

enum { SLOTS = 27 };

struct matrix {
    int rows;
    int *column;
    double *value;
};

static struct matrix matrix;
static double *x, *y;

static void apply(const struct matrix *a, const double *restrict in, double *restrict out) {
    const int n = a->rows, *restrict column = a->column;
    const double *restrict value = a->value;
#pragma acc kernels loop independent gang vector(128)                                              \
    present(column[0 : SLOTS * n], value[0 : SLOTS * n], in[0 : n], out[0 : n])
#pragma omp parallel for simd
    for (int i = 0; i < n; i++) {
        double sum = 0;
#pragma acc loop seq
        for (int slot = 0; slot < SLOTS; slot++)
            sum += value[slot * n + i] * in[column[slot * n + i]];
        out[i] = sum / 13;
    }
}

static void setup(int tiny) {
    int side = tiny ? 7 : 75, n = side * side * side;
    matrix = (struct matrix){n, allocate(SLOTS * n * sizeof(int)), random_array(SLOTS * n)};
    for (int slot = 0; slot < SLOTS; slot++)
        for (int i = 0; i < n; i++) {
            int neighbour = i + (slot % 3 - 1) + (slot / 3 % 3 - 1) * side + (slot / 9 - 1) * side * side;
            if (neighbour < 0 || neighbour >= n)
                neighbour = i, matrix.value[slot * n + i] = 0;
            matrix.column[slot * n + i] = neighbour;
        }
    x = random_array(n), y = random_array(n);
    facts.bytes = 2 * (12.0 * SLOTS + 16) * n;
}

static void run(void) {
#pragma acc data copyin(matrix.column[0 : SLOTS * matrix.rows], matrix.value[0 : SLOTS * matrix.rows])     \
    copy(x[0 : matrix.rows]) create(y[0 : matrix.rows])
    {
        apply(&matrix, x, y);
        apply(&matrix, y, x);
    }
}

static double answer(void) { return checksum(x, matrix.rows); }
