// The compiler supplies a missing reduction.
// fix: add 'reduction(+:sum)'
#include <stdio.h>

int main(void) {
    double sum = 0;
#ifndef FIXED
#pragma acc parallel loop
#else
#pragma acc parallel loop reduction(+:sum)
#endif
    for (int i = 0; i < 100; i++) sum += i; // forgiven: needs the clause 'reduction(+:sum)'
    printf("%g\n", sum);
}
