// env: OCLGRIND_BUILD_OPTIONS=-cl-opt-disable
/* Routines whose arrays have sizes known only at run time, called from parallel loops. Oclgrind's optimiser turns a
 * flat index into one of the first row, and then reports that it is out of that row's bounds. */
#include "check.h"

enum { ROWS = 7, COLUMNS = 203 };

static void accumulate(int rows, int columns, double a[rows][columns], int column) {
    for (int k = 1; k < rows; k++)
        a[k][column] += a[k - 1][column];
}

static double last_of(int rows, int columns, double a[rows][columns], int column) {
    double(*row)[columns] = a + 1;
    row += rows - 2;
    return (*row)[column] + (row == a + rows - 1) + (double)sizeof *row;
}

static double pair_at(int columns, double a[][columns][2], int k, int column) {
    return a[k][column][0] - a[k][column][1];
}

static double by_steps(int rows, int columns, double a[rows][columns], int column) {
    double sum = 0;
    for (double(*row)[columns] = a; row < a + rows; row++)
        sum += (*row)[column];
    return sum;
}

static double element(const double *row, int column) { return row[column]; }

static double passing_on(int rows, int columns, double a[rows][columns], int column) {
    return element(a[1], column) + by_steps(rows, columns, a, column);
}

int main(void) {
    static double a[ROWS][COLUMNS], b[ROWS + 1][COLUMNS + 5], pairs[ROWS][COLUMNS][2], out[3][COLUMNS];
    int rows = opaque(ROWS), columns = opaque(COLUMNS);
    for (int k = 0; k < ROWS; k++) {
        FILL(a[k], COLUMNS, i, i);
        FILL(b[k], COLUMNS, i, 1);
        for (int i = 0; i < COLUMNS; i++)
            pairs[k][i][0] = k * i, pairs[k][i][1] = 1;
    }
#pragma acc parallel loop copy(a, b, out) copyin(pairs)
    for (int i = 0; i < columns; i++) {
        accumulate(rows, columns, a, i);
        accumulate(rows + 1, columns + 5, b, i);
        out[0][i] = last_of(rows, columns, a, i);
        out[1][i] = pair_at(columns, pairs, 3, i);
    }
#pragma acc parallel loop copy(out) copyin(a)
    for (int i = 0; i < columns; i++)
        out[2][i] = passing_on(rows, columns, a, i);
    CHECK_EACH(i, COLUMNS, a[ROWS - 1][i] == ROWS * i && b[ROWS][i] == ROWS);
    CHECK_EACH(i, COLUMNS, out[0][i] == ROWS * i + 1 + (int)sizeof a[0]);
    CHECK_EACH(i, COLUMNS, out[1][i] == 3 * i - 1);
    CHECK_EACH(i, COLUMNS, out[2][i] == 2 * i + ROWS * (ROWS + 1) / 2 * i);
    return finish();
}
