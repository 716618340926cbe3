void await(volatile int *flags, double *volatile *results) {
#pragma acc serial deviceptr(flags, results)
    {
        while (!flags[1]) {}
        results[0] = 0;
    }
}
