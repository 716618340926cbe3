// The consumer runs on another queue than the producer.
// fix: add 'wait(1)'

int main(void) {
    static double a[8], b[8];
#pragma acc data create(a) copyout(b)
    {
#pragma acc parallel loop async(1)
        for (int i = 0; i < 8; i++) a[i] = i; // other
#ifndef FIXED
#pragma acc parallel loop async(100)
#else
#pragma acc parallel loop async(100) wait(1)
#endif
        for (int i = 0; i < 8; i++) b[i] = a[i]; // missing-wait: reads 'a[0]', which queue 1
#pragma acc wait
    }
}
