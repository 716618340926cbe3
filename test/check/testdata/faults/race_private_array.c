// All iterations share one work array.
// fix: private(work)
#include <stdio.h>

int main(void) {
    double store[3], *work = store, out[10];
#ifndef FIXED
#pragma acc parallel loop copyout(out)
#else
#pragma acc parallel loop copyout(out) private(work[0:3])
#endif
    for (int i = 0; i < 10; i++) { // other
        for (int k = 0; k < 3; k++) work[k] = i + k; // race: writes 'work[0]'
        out[i] = work[0] + work[2];
    }
    printf("%g\n", out[9]);
}
