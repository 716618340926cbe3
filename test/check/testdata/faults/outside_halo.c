// The stencil reads one element more than is mapped.
// fix: widen the section
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n = 30;
    double *a = calloc(n + 1, sizeof *a), b[30];
#ifndef FIXED
#pragma acc parallel loop copyin(a[0:n]) copyout(b) // other
#else
#pragma acc parallel loop copyin(a[0:n + 1]) copyout(b)
#endif
    for (int i = 0; i < n; i++) b[i] = a[i + 1] - a[i]; // outside-section: reads 'a[30]', which is past the end
    printf("%g\n", b[0]);
}
