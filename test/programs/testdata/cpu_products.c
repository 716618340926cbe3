// devices: host
/* Products of matrices, which the CPU reorders and runs in blocks. Every value is a small whole number, so each form
 * must give exactly what plain host loops do. */
#include <math.h>
#include <stdlib.h>

#include "check.h"

/* Rows are longer than they need be, and what lies between them must not change. */
#define A(i, k) a[(i) * (depth + 1) + (k)]
#define B(k, j) b[(k) * (columns + 2) + (j)]
#define C(i, j) c[(i) * stride + (j)]
#define OPERANDS int rows, int columns, int depth, int stride, const double *a, const double *b, double *c

typedef void product(OPERANDS);

static void ijk(OPERANDS) {
#pragma acc parallel loop
    for (int i = 0; i < rows; i++)
#pragma acc loop
        for (int j = 0; j < columns; j++)
            for (int k = 0; k < depth; k++)
                C(i, j) += A(i, k) * B(k, j);
}

static void ikj(OPERANDS) {
#pragma acc parallel loop
    for (int i = 0; i < rows; i++)
        for (int k = 0; k < depth; k++)
#pragma acc loop
            for (int j = 0; j < columns; j++)
                C(i, j) += A(i, k) * B(k, j);
}

static void jik(OPERANDS) {
#pragma acc parallel loop
    for (int j = 0; j < columns; j++)
#pragma acc loop
        for (int i = 0; i < rows; i++)
            for (int k = 0; k < depth; k++)
                C(i, j) += A(i, k) * B(k, j);
}

static void jki(OPERANDS) {
#pragma acc parallel loop
    for (int j = 0; j < columns; j++)
        for (int k = 0; k < depth; k++)
#pragma acc loop
            for (int i = 0; i < rows; i++)
                C(i, j) += A(i, k) * B(k, j);
}

static void kij(OPERANDS) {
#pragma acc parallel
    for (int k = 0; k < depth; k++)
#pragma acc loop
        for (int i = 0; i < rows; i++)
#pragma acc loop
            for (int j = 0; j < columns; j++)
                C(i, j) += A(i, k) * B(k, j);
}

static void kji(OPERANDS) {
#pragma acc parallel
    for (int k = 0; k < depth; k++)
#pragma acc loop
        for (int j = 0; j < columns; j++)
#pragma acc loop
            for (int i = 0; i < rows; i++)
                C(i, j) += A(i, k) * B(k, j);
}

static void kij_in_kernels(OPERANDS) {
    int i, j, k = -1;
    double left;
#pragma acc kernels
    for (k = 0; k < depth; k++)
        for (i = 0; i < rows; i++) {
            left = A(i, k);
            for (j = 0; j < columns; j++)
                C(i, j) += left * B(k, j);
        }
    CHECK_EQ(k, depth);
}

static void ikj_by_row_pointers(OPERANDS) {
#pragma acc parallel loop
    for (size_t i = 0; i < (size_t)rows; i++) {
        double *out = &C(i, 0);
        for (size_t k = 0; k < (size_t)depth; k++) {
            const double *in = &B(k, 0);
            for (size_t j = 0; j < (size_t)columns; j++)
                out[j] += A(i, k) * in[j];
        }
    }
}

static void added(OPERANDS) {
    for (int i = 0; i < rows; i++)
        for (int k = 0; k < depth; k++)
            for (int j = 0; j < columns; j++)
                C(i, j) += A(i, k) * B(k, j);
}

/* Defines a region, and beside it the same loops on the host. */
#define TWINS(name, directive, ...)                                                                \
    static void name(OPERANDS) { _Pragma(directive) __VA_ARGS__ }                                  \
    static void name##_on_host(OPERANDS) { __VA_ARGS__ }

TWINS(zeroed, "acc parallel loop", for (int i = 0; i < rows; i++) {
    for (int j = 0; j < columns; j++)
        C(i, j) = 0;
    for (int k = 0; k < depth; k++)
        for (int j = 0; j < columns; j++)
            C(i, j) += A(i, k) * B(k, j);
})

TWINS(scaled, "acc kernels", for (int i = 0; i < rows; i++) {
    for (int j = 0; j < columns; j++)
        C(i, j) *= -2;
    for (int k = 0; k < depth; k++) {
        double left = 3 * A(i, k);
        for (int j = 0; j < columns; j++)
            C(i, j) += left * B(k, j);
    }
    for (int j = 0; j < columns; j++)
        C(i, j) = fmax(C(i, j), -5);
})

TWINS(summed, "acc parallel loop", for (int j = 0; j < columns; j++) for (int i = 0; i < rows; i++) {
    double sum = 0;
    for (int k = 0; k < depth; k++)
        sum += A(i, k) * B(k, j);
    C(i, j) = 3 * sum - C(i, j);
})

TWINS(transposed, "acc kernels", for (int k = 0; k < depth; k++) for (int j = 0; j < columns; j++) {
    for (int i = 0; i < rows; i++)
        C(i, j) += a[k * rows + i] * b[j * depth + k];
})

/* Its updates do not commute. */
TWINS(in_order, "acc kernels", for (int k = 0; k < depth; k++) for (int i = 0; i < rows; i++) {
    for (int j = 0; j < columns; j++)
        C(i, j) = A(i, k) * B(k, j) - C(i, j);
})

TWINS(shortest, "acc parallel loop", for (int i = 0; i < rows; i++) for (int k = 0; k < depth; k++) {
    for (int j = 0; j < columns; j++)
        if (A(i, k) + B(k, j) < C(i, j))
            C(i, j) = A(i, k) + B(k, j);
})

TWINS(longest, "acc parallel loop", for (int i = 0; i < rows; i++) for (int k = 0; k < depth; k++) {
    for (int j = 0; j < columns; j++)
        C(i, j) = A(i, k) + B(k, j) > C(i, j) ? A(i, k) + B(k, j) : C(i, j);
})

TWINS(triangle, "acc parallel loop", for (int i = 0; i < (rows < columns ? rows : columns); i++) {
    for (int k = 0; k < depth; k++)
        for (int j = 0; j < i; j++)
            C(i, j) += A(i, k) * B(k, j);
})

TWINS(band, "acc parallel loop", for (int i = 0; i < (rows < columns / 5 ? rows : columns / 5); i++) {
    for (int j = 5 * i; j < 5 * i + depth % 5; j++)
        for (int k = 0; k < depth; k++)
            C(i, j) += A(i, k) * B(k, j);
})

TWINS(batched, "acc parallel loop", for (int t = 0; t < 9 + rows % 2; t++) for (int i = 0; i < rows / 10; i++) {
    for (int j = 0; j < columns; j++)
        C(t * (rows / 10) + i, j) = t;
    for (int k = 0; k < depth; k++)
        for (int j = 0; j < columns; j++)
            C(t * (rows / 10) + i, j) += A(t * (rows / 10) + i, k) * b[t + k * columns + j];
})

/* Each of these would be wrong in the order of a block. */

TWINS(carried_scalar, "acc parallel loop", for (int i = 0; i < rows; i++) {
    double left = 0;
    for (int k = 0; k < depth; k++) {
        left += A(i, k);
        for (int j = 0; j < columns; j++)
            C(i, j) += left * B(k, j);
    }
})

TWINS(reads_its_row, "acc parallel loop", for (int i = 0; i < rows; i++) for (int k = 0; k < depth; k++) {
    double left = C(i, 0) > A(i, k) ? 1 : -1;
    for (int j = 0; j < columns; j++)
        C(i, j) -= left * B(k, j);
})

TWINS(shifted, "acc parallel loop", for (int i = 0; i < rows; i++) for (int k = 0; k < depth; k++) {
    for (int j = 0; j < columns - 1; j++)
        C(i, j + k % 2) = A(i, k) * B(k, j) - C(i, j + k % 2);
})

enum { SPARE = 16 };

static double *filled(int count, int seed) {
    double *values = malloc(count * sizeof *values);
    FILL(values, count, i, (i * seed + i / 7) % 9 - 4);
    return values;
}

static void compare(const char *name, product *region, product *host, int rows, int columns, int depth, int stride) {
    int count = rows * (columns + 3) + SPARE;
    double *a = filled(rows * (depth + 1) + SPARE, 2), *b = filled(depth * (columns + 2) + SPARE, 5);
    double *got = filled(count, 4), *want = filled(count, 4);
    region(rows, columns, depth, stride, a, b, got);
    host(rows, columns, depth, stride, a, b, want);
    int wrong = 0;
    for (int i = 0; i < count; i++)
        wrong += got[i] != want[i];
    CHECK_THAT(wrong == 0, "%s has %d wrong at %d x %d x %d", name, wrong, rows, columns, depth);
    free(a), free(b), free(got), free(want);
}

#define COMPARE(region, host) compare(#region, region, host, rows, columns, depth, columns + 3)
#define COMPARE_TWINS(name) COMPARE(name, name##_on_host)

static void every_form(int rows, int columns, int depth) {
    COMPARE(ijk, added);
    COMPARE(ikj, added);
    COMPARE(jik, added);
    COMPARE(jki, added);
    COMPARE(kij, added);
    COMPARE(kji, added);
    COMPARE(kij_in_kernels, added);
    COMPARE(ikj_by_row_pointers, added);
    COMPARE_TWINS(zeroed);
    COMPARE_TWINS(scaled);
    COMPARE_TWINS(summed);
    COMPARE_TWINS(transposed);
    COMPARE_TWINS(in_order);
    COMPARE_TWINS(shortest);
    COMPARE_TWINS(longest);
    COMPARE_TWINS(triangle);
    COMPARE_TWINS(band);
    COMPARE_TWINS(batched);
    COMPARE_TWINS(carried_scalar);
    COMPARE_TWINS(reads_its_row);
    COMPARE_TWINS(shifted);
}

/* Where the result is also an operand, or its rows overlap, the loops keep their order. */
static void overlaps(int n) {
    int count = n * (n + 3);
    double *b = filled(count, 5), *got = filled(count, 4), *want = filled(count, 4);
    FILL(b, count, i, i % (n + 3) == 5 || i % (n + 3) == n - 2);
    in_order(n, n, n, n + 1, got, b, got);
    in_order_on_host(n, n, n, n + 1, want, b, want);
    CHECK_EACH(i, count, got[i] == want[i]);
    compare("overlapping rows", in_order, in_order_on_host, n, n, n, n / 2);
    free(b), free(got), free(want);
}

/* A minimum that is never lowered is never stored. */
static void nothing_shorter(int n) {
    static const double lowest[20 * 20] = {-1};
    double *ones = filled(n * (n + 2), 1);
    FILL(ones, n * (n + 2), i, 1);
    shortest(n, n, n, n, ones, ones, (double *)lowest);
    CHECK(lowest[0] == -1);
    free(ones);
}

int main(void) {
    /* Either side of a block, a strip, a band and a tile; and nothing at all. */
    static const int sizes[][3] = {{1, 1, 1},   {3, 11, 2}, {4, 12, 9}, {5, 13, 17}, {31, 25, 1},   {2, 97, 33},
                                   {193, 7, 4}, {0, 9, 9},  {9, 0, 9},  {9, 9, 0},   {197, 101, 38}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        every_form(sizes[i][0], sizes[i][1], sizes[i][2]);
    overlaps(opaque(29));
    nothing_shorter(opaque(20));
    return finish();
}
