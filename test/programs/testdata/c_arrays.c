/* Arrays of run-time size, pointers to them, and the odd corners of subscripts. */
#include "check.h"
#include <stdlib.h>

static void parameter(int rows, int columns, double m[rows][columns]) {
#pragma acc parallel loop collapse(2) copyout(m[0 : rows][0 : columns])
    for (int j = 0; j < rows; j++)
        for (int i = 0; i < columns; i++)
            m[j][i] = j * columns + i;
}

static void pointer_to_rows(int rows, int columns) {
    double(*m)[columns] = malloc(rows * sizeof *m);
    parameter(rows, columns, m);
    CHECK_EACH(c, rows * columns, m[c / columns][c % columns] == c);

#pragma acc parallel loop copy(m[0 : rows])
    for (int j = 0; j < rows; j++) {
        double(*row)[columns] = m + j;
        (*row)[0] = j + sizeof *row;
    }
    CHECK_EACH(j, rows, m[j][0] == j + columns * sizeof(double));
    free(m);
}

/* An array keeps the size that it was declared with, whatever becomes of the variable. */
static void size_is_fixed_at_the_declaration(int n) {
    int declared = n;
    typedef int row[n + 1];
    int cube[n][n + 1][n + 2];
    long sizes[3];
    n = 1;
#pragma acc parallel loop
    for (int k = 0; k < declared; k++)
        for (int j = 0; j <= declared; j++)
            for (int i = 0; i < declared + 2; i++)
                cube[k][j][i] = 10000 * k + 100 * j + i * n;
#pragma acc serial
    {
        sizes[0] = sizeof cube;
        sizes[1] = sizeof cube[0][0];
        sizes[2] = sizeof(row);
    }
    CHECK_EACH(k, declared, cube[k][declared][declared + 1] == 10000 * k + 101 * declared + 1);
    CHECK_EQ(sizes[0], sizeof cube);
    CHECK_EQ(sizes[1], (declared + 2) * sizeof(int));
    CHECK_EQ(sizes[2], (declared + 1) * sizeof(int));
}

#pragma acc routine seq
static int trace(int n, int m[n][n]) {
    int sum = 0;
    for (int i = 0; i < n; i++)
        sum += m[i][i];
    return sum;
}

static void declared_in_the_region(void) {
    static int out[BIG];
#pragma acc parallel loop
    for (int i = 0; i < BIG; i++) {
        int n = i % 4 + 1;
        int square[n][n];
        for (int c = 0; c < n * n; c++)
            square[c / n][c % n] = i;
        out[i] = trace(n, square) + (int)(sizeof square / sizeof(int));
    }
    CHECK_EACH(i, BIG, out[i] == (i % 4 + 1) * (i + i % 4 + 1));
}

static void cast_to_rows(int rows, int columns, int *flat) {
#pragma acc parallel loop copy(flat[0 : rows * columns])
    for (int j = 0; j < rows; j++)
        ((int(*)[columns])flat)[j][1] = j;
}

static void subscripts(int a[static 12], const int weights[const restrict 3]) {
#pragma acc serial copy(a[0 : 12]) copyin(weights[0 : 3])
    {
        int *middle = &a[6];
        middle[-6] = 2 [weights];
        *(middle + 2) = *weights;
        *middle++ = 40;
        *++middle += 1;
        a[11] = (int)(middle - a);
    }
}

int main(void) {
    pointer_to_rows(opaque(331), opaque(307));
    size_is_fixed_at_the_declaration(opaque(9));
    declared_in_the_region();

    int flat[12] = {0};
    cast_to_rows(opaque(4), opaque(3), flat);
    CHECK_EACH(c, 12, flat[c] == (c % 3 == 1 ? c / 3 : 0));
    subscripts(flat, (int[]){5, 6, 7});
    CHECK(flat[0] == 7 && flat[6] == 40 && flat[8] == 6 && flat[11] == 8);
    return finish();
}
