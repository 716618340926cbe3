// The lanes of an inner loop add to one element, through a routine.
// fix: 'reduction' clause
#include <stdio.h>

#pragma acc routine seq
static void add(double *to, double x) { *to += x; } // race: 'to[0]'

int main(void) {
    double sums[4] = {0};
#pragma acc parallel loop gang copy(sums)
    for (int i = 0; i < 4; i++) {
#ifndef FIXED
#pragma acc loop vector
#else
#pragma acc loop seq
#endif
        for (int j = 1; j < 9; j++) add(&sums[i], j); // other
    }
    printf("%g\n", sums[3]);
}
