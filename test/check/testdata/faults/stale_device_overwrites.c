// The end of the data region undoes the host's change.
// fix: update device(a)
#include <stdio.h>

int main(void) {
    int a[10] = {0};
#pragma acc data copy(a)
    {
#pragma acc parallel loop
        for (int i = 1; i < 10; i++) a[i] = i;
        a[0] = 42; // other
#ifdef FIXED
#pragma acc update device(a[0:1])
#endif
    }
    printf("%d\n", a[0]); // stale-device: reads 'a[0]', which was overwritten
}
