/* Scalars that each iteration writes before it reads need no clause, and kernels gives them back
 * with the values that the serial loop leaves. */
#include "check.h"

enum { ROWS = 401, COLUMNS = 307 };
static int a[BIG], grid[ROWS][COLUMNS];
static double file_scope_temporary;

static void split(int value, int *high, int *low) {
    *high = value / 10;
    *low = value % 10;
}

static void in_parallel(void) {
    int i, j, t = -1, u, high, low, *p;
#pragma acc parallel loop
    for (i = 0; i < BIG; i++) {
        t = 2 * i;
        if (i % 2)
            u = t;
        else
            u = -t;
        file_scope_temporary = u;
        a[i] = (int)file_scope_temporary;
    }
    CHECK_EACH(k, BIG, a[k] == (k % 2 ? 2 * k : -2 * k));
    CHECK_EQ(t, -1);

#pragma acc parallel loop
    for (j = 0; j < ROWS; j++) {
        t = 0;
        for (i = 0; i < COLUMNS; i++) {
            t += j;
            grid[j][i] = t;
        }
    }
    CHECK_EACH(c, ROWS * COLUMNS, grid[c / COLUMNS][c % COLUMNS] == c / COLUMNS * (c % COLUMNS + 1));

#pragma acc parallel loop gang
    for (j = 0; j < ROWS; j++) {
        u = j;
#pragma acc loop vector
        for (i = 0; i < COLUMNS; i++) {
            t = u + i;
            grid[j][i] = t;
        }
    }
    CHECK_EACH(c, ROWS * COLUMNS, grid[c / COLUMNS][c % COLUMNS] == c / COLUMNS + c % COLUMNS);

#pragma acc parallel loop
    for (i = 0; i < BIG; i++) {
        split(i, &high, &low);
        p = &a[i];
        *p = high + low;
    }
    CHECK_EACH(k, BIG, a[k] == k / 10 + k % 10);
}

static void last_values_after_kernels(int n) {
    int i, j = -1, t = -1, sometimes = -1;
#pragma acc kernels
    for (i = 0; i < n; i++) {
        t = 3 * i;
        a[i] = t;
    }
    CHECK_EACH(k, n, a[k] == 3 * k);
    CHECK_EQ(t, n ? 3 * (n - 1) : -1);
    CHECK_EQ(i, n);

#pragma acc kernels
    for (i = 0; i < n; i++)
        if (a[i] < 300)
            sometimes = i;
    CHECK_EQ(sometimes, n > 100 ? 99 : n - 1);

    int rows = n < ROWS ? n : ROWS;
    t = -1;
#pragma acc kernels
    {
        for (i = 0; i < rows; i++)
            for (j = 0; j < COLUMNS; j += 2) {
                t = i + j;
                grid[i][j] = t;
            }
        a[0] = t;
    }
    CHECK_EQ(t, rows ? rows - 1 + COLUMNS - 1 : -1);
    CHECK_EQ(a[0], t);
    CHECK_EQ(j, rows ? COLUMNS + 1 : -1);
}

static void independent_in_kernels(void) {
    int i, j, t;
#pragma acc kernels loop independent
    for (j = 0; j < ROWS; j++)
        for (i = 0; i < COLUMNS; i++) {
            t = j - i;
            grid[j][i] = t * t;
        }
    CHECK_EACH(r, ROWS, grid[r][7] == (r - 7) * (r - 7) && grid[r][300] == (r - 300) * (r - 300));
}

int main(void) {
    in_parallel();
    last_values_after_kernels(opaque(BIG));
    last_values_after_kernels(opaque(2));
    last_values_after_kernels(opaque(0));
    independent_in_kernels();
    return finish();
}
