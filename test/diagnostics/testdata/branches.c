#include <openacc.h>
#include <setjmp.h>
jmp_buf escape;
int f(int n) {
    goto inside; // error: branch into a 'parallel'
    while (n) {
#pragma acc parallel
        {
        inside:
            if (n == 1) break; // error: branch out of a 'parallel'
            if (n == 2) continue; // error: branch out
            if (n == 3) goto outside; // error: branch out
            if (n == 4) return 1; // error: branch out
            longjmp(escape, 1); // error: 'longjmp' is not allowed
        }
    }
outside:
    switch (n) {
#pragma acc data copy(n)
        {
        case 1: // error: branch into a 'data'
            return 2; // warning: ends the region here
        }
    }
#pragma acc serial
    {
#pragma acc init // error: not allowed inside a compute construct
#pragma acc shutdown // error: not allowed inside
#pragma acc set device_num(0) // error: not allowed inside
#pragma acc update self(n) // error: not allowed inside
#pragma acc parallel // error: not allowed inside
        n = acc_get_num_devices(acc_device_host) + acc_on_device(acc_device_host); // warning: 'acc_get_num_devices' only in host code
    }
    return 0;
}
