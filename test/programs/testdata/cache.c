/* The cache directive never changes an answer, whether or not its window is all that the loop reads. */
#include "check.h"
#include <stdlib.h>

enum { N = 1000, ROWS = 9, TILE = 8, SIDE = 20 };
static int grid[ROWS][N], smoothed[ROWS][N], x[SIDE][SIDE], product[SIDE][SIDE];

static void sliding(int n) {
    int *restrict in = malloc(n * sizeof *in), *restrict out = malloc(n * sizeof *out);
    long total = 0;
    FILL(in, n, i, i * i % 97);
    /* The window hangs over both ends, and in[0] is outside it. */
#pragma acc parallel loop gang vector copyin(in[0 : n]) copyout(out[0 : n]) reduction(+ : total)
    for (int i = 0; i < n; i++) {
#pragma acc cache(in[i - 1 : 3])
        out[i] = (i > 0 ? in[i - 1] : 0) + in[i] + (i < n - 1 ? in[i + 1] : 0) + in[0];
        total += out[i];
    }
    CHECK_EACH(i, n, out[i] == (i > 0 ? in[i - 1] : 0) + in[i] + (i < n - 1 ? in[i + 1] : 0) + in[0]);
    for (int i = 0; i < n; i++)
        total -= out[i];
    CHECK_EQ(total, 0);
    free(in);
    free(out);
}

#define AROUND(r, c) (grid[r - 1][c] + grid[r + 1][c] + grid[r][c - 1] + grid[r][c + 1])

static void stencils(void) {
    FILL(&grid[0][0], ROWS * N, i, i * 7 % 31);
#pragma acc parallel loop collapse(2)
    for (int r = 1; r < ROWS - 1; r++)
        for (int c = 1; c < N - 1; c++) {
#pragma acc cache(grid[r - 1 : 3][c - 1 : 3])
            smoothed[r][c] = AROUND(r, c);
        }
#pragma acc parallel loop gang
    for (int r = 1; r < ROWS - 1; r++) {
        int sum = 0;
#pragma acc loop vector reduction(+ : sum)
        for (int c = 1; c < N - 1; c++) {
#pragma acc cache(readonly : grid[r][c - 1 : 3])
            sum += grid[r][c + 1] - grid[r][c - 1];
        }
        smoothed[r][0] = sum;
    }
    for (int r = 1; r < ROWS - 1; r++) {
        CHECK_EACH(c, N - 2, smoothed[r][c + 1] == AROUND(r, c + 1));
        CHECK_EQ(smoothed[r][0], grid[r][N - 1] + grid[r][N - 2] - grid[r][1] - grid[r][0]);
    }
}

/* The last tile of each row is not whole. */
static void tiles(void) {
    FILL(&x[0][0], SIDE * SIDE, i, i % 7);
#pragma acc parallel loop gang
    for (int i = 0; i < SIDE; i++)
        for (int block = 0; block < SIDE; block += TILE) {
#pragma acc cache(x[block : TILE][0 : SIDE])
#pragma acc loop vector
            for (int j = 0; j < SIDE; j++)
                for (int k = block; k < block + TILE && k < SIDE; k++)
                    product[i][j] += x[i][k] * x[k][j];
        }
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++)
            for (int k = 0; k < SIDE; k++)
                product[i][j] -= x[i][k] * x[k][j];
    CHECK_EACH(i, SIDE * SIDE, (&product[0][0])[i] == 0);
}

static void written(void) {
#pragma acc parallel loop gang
    for (int r = 0; r < ROWS; r++) {
#pragma acc cache(grid[r][0 : 40])
        grid[r][0] = r;
#pragma acc loop vector
        for (int c = 1; c < 40; c++)
            grid[r][c] = grid[r][0] + c;
    }
    CHECK_EACH(r, ROWS, grid[r][39] == r + 39);
}

int main(void) {
    sliding(opaque(N));
    stencils();
    tiles();
    written();
    return finish();
}
