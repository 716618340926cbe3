// A routine reads a declared global that only the host has set.
// fix: update device(scale)
#include <openacc.h>
#include <stdio.h>

double scale = 1;
#pragma acc declare copyin(scale)
#pragma acc routine seq
static double scaled(double x) { return scale * x; } // stale-device: reads 'scale'

int main(void) {
    double a[8];
    acc_init(acc_device_default);
    scale = 2; // other
#ifdef FIXED
#pragma acc update device(scale)
#endif
#pragma acc parallel loop copyout(a)
    for (int i = 0; i < 8; i++) a[i] = scaled(i);
    printf("%g\n", a[7]);
}
