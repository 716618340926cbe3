// A host function is called inside host_data.
// fix: outside 'host_data'
#include <stdio.h>
#include <stdlib.h>

static double first(const double *x) { return x[0]; } // device-pointer: reads the device's copy of 'a[0]'

int main(void) {
    double *a = calloc(4, sizeof *a);
#pragma acc data copyin(a[0:4]) // other
    {
#ifndef FIXED
#pragma acc host_data use_device(a)
#endif
        printf("%g\n", first(a));
    }
}
