// One region's results are dropped before the next copies the array in again.
// fix: copyout(b)
#include <stdio.h>

int main(void) {
    static double b[16], c[16];
#ifndef FIXED
#pragma acc parallel loop create(b)
#else
#pragma acc parallel loop copyout(b)
#endif
    for (int i = 0; i < 16; i++) b[i] = i + 1; // other
#pragma acc parallel loop copyin(b) copyout(c)
    for (int i = 0; i < 16; i++) c[i] = 2 * b[i]; // stale-device: reads 'b[0]'
    printf("%g\n", c[3]);
}
