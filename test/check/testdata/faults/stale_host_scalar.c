// A reduction's result stays on the device, since the scalar is present.
// fix: update self(error)
#include <stdio.h>

int main(void) {
    double error = 0;
#pragma acc data copy(error)
    {
#pragma acc parallel loop reduction(max:error)
        for (int i = 0; i < 10; i++) error = error > i ? error : i; // other
#ifdef FIXED
#pragma acc update self(error)
#endif
        printf("%g\n", error); // stale-host: reads 'error'
    }
}
