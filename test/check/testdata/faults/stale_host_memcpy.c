// memcpy saves the host's old values.
// fix: update self(a[0:n])
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    int n = 40;
    long *a = calloc(n, sizeof *a), saved[40];
#pragma acc data copy(a[0:n])
    {
#pragma acc parallel loop
        for (int i = 5; i < n; i++) a[i] = i; // other
#ifdef FIXED
#pragma acc update self(a[0:n])
#endif
        memcpy(saved, a, sizeof saved); // stale-host: reads 'a[5]'
    }
    printf("%ld\n", saved[n - 1]);
}
