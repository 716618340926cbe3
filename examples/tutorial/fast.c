/* A port of serial.c that is right and fast. docs/tutorial.md tells the story. */
#include <math.h>
#include <stdio.h>

enum { N = 256, SWEEPS = 100 };
static double grid[N][N], next[N][N];

int main(void) {
    double near[4], change = 0;
    for (int i = 0; i < N; i++)
        grid[0][i] = 100;

#pragma acc data copy(grid) create(next)
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        change = 0;
#pragma acc parallel loop collapse(2) private(near) reduction(max:change)
        for (int j = 1; j < N - 1; j++)
            for (int i = 1; i < N - 1; i++) {
                near[0] = grid[j - 1][i], near[1] = grid[j + 1][i];
                near[2] = grid[j][i - 1], near[3] = grid[j][i + 1];
                next[j][i] = (near[0] + near[1] + near[2] + near[3]) / 4;
                change = fmax(change, fabs(next[j][i] - grid[j][i]));
            }
#pragma acc parallel loop collapse(2)
        for (int j = 1; j < N - 1; j++)
            for (int i = 1; i < N - 1; i++)
                grid[j][i] = next[j][i];
    }
    printf("%.3f degrees, last change %.3f\n", grid[4][N / 2], change);
    return 0;
}
