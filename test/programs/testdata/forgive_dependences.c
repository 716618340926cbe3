// warnings: 3
/* A loop that claims to be independent, and provably is not, computes what the serial program does. */
#include "check.h"

enum { ROWS = 400, COLUMNS = 300 };
static int a[BIG], grid[ROWS][COLUMNS];

int main(void) {
    FILL(a, BIG, i, 1);
#pragma acc parallel loop
    for (int i = 1; i < BIG; i++)
        a[i] += a[i - 1];
    CHECK_EACH(i, BIG, a[i] == i + 1);

#pragma acc kernels loop independent
    for (int i = 0; i < BIG - 1; i++)
        a[i] = a[i + 1];
    CHECK_EACH(i, BIG - 1, a[i] == i + 2);

    FILL(grid[0], COLUMNS, i, i);
#pragma acc parallel loop gang
    for (int j = 1; j < ROWS; j++) {
#pragma acc loop vector
        for (int i = 0; i < COLUMNS; i++)
            grid[j][i] = grid[j - 1][i] + 1;
    }
    CHECK_EACH(c, ROWS * COLUMNS, grid[c / COLUMNS][c % COLUMNS] == c / COLUMNS + c % COLUMNS);
    return finish();
}
