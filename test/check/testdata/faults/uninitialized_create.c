// The input is only created on the device.
// fix: copyin(a[0:n])
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n = 10;
    float *a = calloc(n, sizeof *a), b[10];
#ifndef FIXED
#pragma acc parallel loop create(a[0:n]) copyout(b) // other
#else
#pragma acc parallel loop copyin(a[0:n]) copyout(b)
#endif
    for (int i = 0; i < n; i++) b[i] = a[i] > 0; // uninitialized: reads 'a[0]'
    printf("%g\n", b[0]);
}
