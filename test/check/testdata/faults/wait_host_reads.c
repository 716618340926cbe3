// The host reads before the queued copy has arrived.
// fix: wait(3)
#include <stdio.h>

int main(void) {
    double a[8] = {0};
#pragma acc parallel loop copy(a) async(3) // other
    for (int i = 0; i < 8; i++) a[i] = i;
#ifdef FIXED
#pragma acc wait(3)
#endif
    printf("%g\n", a[7]); // missing-wait: reads 'a[7]'
#pragma acc wait
}
