// The second copyin does nothing, because the array is present.
// fix: update device(a)
#include <stdio.h>
#include <string.h>

int main(void) {
    float a[16] = {0}, b[16];
#pragma acc enter data copyin(a)
    memset(a, 1, sizeof a); // other
#ifndef FIXED
#pragma acc parallel loop copyin(a) copyout(b)
#else
#pragma acc parallel loop copyin(always: a) copyout(b)
#endif
    for (int i = 0; i < 16; i++) b[i] = a[i]; // stale-device: reads 'a[0]'
#pragma acc exit data delete(a)
    printf("%g\n", b[2]);
}
