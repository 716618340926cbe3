// The host refills a buffer that a queued upload is reading.
// fix: wait(1)
#include <openacc.h>

int main(void) {
    static float buffer[8];
#pragma acc data create(buffer)
    {
#pragma acc update device(buffer) async(1) // other
#ifdef FIXED
        while (!acc_async_test(1)) {}
#endif
        buffer[4] = 1; // missing-wait: writes 'buffer[4]'
#pragma acc wait
    }
}
