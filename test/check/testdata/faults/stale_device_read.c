// The host changes a boundary value inside the data region.
// fix: update device(a[0:n])
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n = 20;
    double *a = calloc(n, sizeof *a), sum = 0;
#pragma acc data copyin(a[0:n])
    {
        a[n - 1] = 100; // other
#ifdef FIXED
#pragma acc update device(a[n - 1:1])
#endif
#pragma acc parallel loop reduction(+:sum)
        for (int i = 0; i < n; i++) sum += a[i]; // stale-device: reads 'a[19]'
    }
    printf("%g\n", sum);
}
