// A value is scanned into an array that is already on the device.
// fix: update device(a)
#include <stdio.h>

int main(void) {
    double a[4] = {0}, sum = 0;
#pragma acc data copyin(a)
    {
        sscanf("skip 2.5", "%*s %lf", &a[3]); // other
#ifdef FIXED
#pragma acc update device(a)
#endif
#pragma acc parallel loop reduction(+:sum)
        for (int i = 0; i < 4; i++) sum += a[i]; // stale-device: reads 'a[3]'
    }
    printf("%g\n", sum);
}
