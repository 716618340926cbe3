// copyout replaces boundary values that the loop does not write.
// fix: copy(u)
#include <stdio.h>

int main(void) {
    double u[10] = {1, [9] = 1}, sum = 0;
#ifndef FIXED
#pragma acc parallel loop copyout(u) // other
#else
#pragma acc parallel loop copyout(u[1:8])
#endif
    for (int i = 1; i < 9; i++) u[i] = 0.5;
    for (int i = 0; i < 10; i++) sum += u[i]; // uninitialized: reads 'u[0]', which was overwritten
    printf("%g\n", sum);
}
