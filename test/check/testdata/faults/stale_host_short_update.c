// The update misses the last element.
// fix: update self(a)
#include <stdio.h>

int main(void) {
    int a[32] = {0};
#pragma acc enter data copyin(a)
#pragma acc parallel loop present(a)
    for (int i = 0; i < 32; i++) a[i] = 7; // other
#ifndef FIXED
#pragma acc update self(a[0:31])
#else
#pragma acc update self(a[0:32])
#endif
    int sum = 0;
    for (int i = 0; i < 32; i++) sum += a[i]; // stale-host: reads 'a[31]'
#pragma acc exit data delete(a)
    printf("%d\n", sum);
}
