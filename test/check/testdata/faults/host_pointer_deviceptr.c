// deviceptr is given the host's address.
// fix: 'deviceptr' is only for device addresses
#include <stdio.h>

int main(void) {
    float a[8] = {0}, *p = a;
#ifndef FIXED
#pragma acc parallel loop deviceptr(p) // other
#else
#pragma acc parallel loop copy(p[0:8])
#endif
    for (int i = 0; i < 8; i++) p[i] = 1; // host-pointer: writes 'p[0]'
    printf("%g\n", a[0]);
}
