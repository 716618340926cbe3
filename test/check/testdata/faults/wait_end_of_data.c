// The data region ends while its kernel is still queued.
// fix: wait(2)

int main(void) {
    static int a[8];
#pragma acc data copy(a) // missing-wait: a copy reads 'a[0]'
    {
#pragma acc parallel loop async(2)
        for (int i = 0; i < 8; i++) a[i] = i; // other
#ifdef FIXED
#pragma acc wait
#endif
    }
}
