// The host sums an array that only the device has filled.
// fix: update self(a[0:n])
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n = 64;
    double *a = calloc(n, sizeof *a), sum = 0;
#pragma acc data copy(a[0:n])
    {
#pragma acc parallel loop
        for (int i = 0; i < n; i++) a[i] = i; // other
#ifdef FIXED
#pragma acc update self(a[0:n])
#endif
        for (int i = 0; i < n; i++) sum += a[i]; // stale-host: reads 'a[1]'
    }
    printf("%g\n", sum);
}
