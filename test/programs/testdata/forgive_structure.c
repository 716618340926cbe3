// warnings: 1
/* Missing barriers, and private clauses that name an enclosing loop's index. */
#include "check.h"

enum { ROWS = 400, COLUMNS = 300 };
static int a[BIG], b[BIG], grid[ROWS][COLUMNS];

static void later_loops_see_earlier_ones(void) {
#pragma acc parallel
    {
#pragma acc loop
        for (int i = 0; i < BIG; i++)
            a[i] = i;
        for (int pass = 0; pass < 3; pass++) {
#pragma acc loop
            for (int i = 0; i < BIG; i++)
                b[i] = a[BIG - 1 - i] + 1;
#pragma acc loop
            for (int i = 0; i < BIG; i++)
                a[i] = b[BIG - 1 - i];
        }
    }
    CHECK_EACH(i, BIG, a[i] == i + 3);

#pragma acc parallel num_gangs(8)
    {
#pragma acc loop gang
        for (int i = 0; i < BIG; i++)
            a[i] = -i;
#pragma acc loop gang
        for (int i = 0; i < BIG; i++)
            b[i] = a[BIG - 1 - i];
    }
    CHECK_EACH(i, BIG, b[i] == i + 1 - BIG);
}

static void a_reduction_is_used_in_its_region(void) {
    int sum = 0;
#pragma acc parallel copy(sum)
    {
#pragma acc loop reduction(+ : sum)
        for (int i = 0; i < BIG; i++)
            sum += 2;
#pragma acc loop
        for (int i = 0; i < BIG; i++)
            a[i] = sum;
    }
    CHECK_EACH(i, BIG, a[i] == 2 * BIG);
}

static void the_outer_index_is_privatised(void) {
    int i, j;
#pragma acc kernels
    {
#pragma acc loop independent
        for (j = 0; j < ROWS; j++) {
#pragma acc loop independent private(i, j)
            for (i = 0; i < COLUMNS; i++)
                grid[j][i] = j + i;
        }
    }
    CHECK_EACH(c, ROWS * COLUMNS, grid[c / COLUMNS][c % COLUMNS] == c / COLUMNS + c % COLUMNS);
}

int main(void) {
    later_loops_see_earlier_ones();
    a_reduction_is_used_in_its_region();
    the_outer_index_is_privatised();
    return finish();
}
