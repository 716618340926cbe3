// The results never leave the device.
// fix: copyout(grid)
#include <stdio.h>

int main(void) {
    static float grid[8][16];
#ifndef FIXED
#pragma acc parallel loop collapse(2) copyin(grid)
#else
#pragma acc parallel loop collapse(2) copy(grid)
#endif
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 16; j++) grid[i][j] += i + j; // other
    printf("%g\n", grid[3][5]); // stale-host: reads 'grid[3][5]'
}
