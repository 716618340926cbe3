// A data clause makes a temporary shared.
// fix: private(t)
#include <stdio.h>

int main(void) {
    double t = 0, a[10];
#pragma acc data copy(t) copyout(a)
#ifndef FIXED
#pragma acc parallel loop
#else
#pragma acc parallel loop private(t)
#endif
    for (int i = 0; i < 10; i++) {
        t = 2 * i; // race: writes 't'
        a[i] = t * t; // other
    }
    printf("%g\n", a[9]);
}
