// The second loop reads what other gangs wrote in the first.
// fix: parallel loop
#include <stdio.h>

int main(void) {
    double a[32], b[32];
#pragma acc data create(a) copyout(b)
    {
#ifndef FIXED
#pragma acc parallel
#else
#pragma acc kernels
#endif
        {
#pragma acc loop gang
            for (int i = 0; i < 32; i++) a[i] = i; // other
#pragma acc loop gang
            for (int i = 0; i < 32; i++) b[i] = a[31 - i]; // missing-barrier: reads 'a[31]'
        }
    }
    printf("%g\n", b[0]);
}
