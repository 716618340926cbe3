// The host fills memory from acc_malloc.
// fix: acc_memcpy_to_device
#include <openacc.h>
#include <stdlib.h>

int main(void) {
    double *d = acc_malloc(4 * sizeof *d), one = 1; // other
#ifndef FIXED
    d[2] = one; // device-pointer: writes byte 16
#else
    acc_memcpy_to_device(&d[2], &one, sizeof one);
#endif
    acc_free(d);
}
