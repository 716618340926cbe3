// The wait names another queue, so a later region overwrites what the first still reads.
// fix: wait(1)

int main(void) {
    static int a[8], b[8];
#pragma acc data copy(a, b)
    {
#pragma acc parallel loop async(1)
        for (int i = 0; i < 8; i++) b[i] = a[i]; // other
#ifndef FIXED
#pragma acc wait(2)
#else
#pragma acc wait(1)
#endif
#pragma acc parallel loop
        for (int i = 0; i < 8; i++) a[i] = 1; // missing-wait: writes 'a[0]'
#pragma acc wait
    }
}
