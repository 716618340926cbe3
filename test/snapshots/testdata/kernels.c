int shift(int n, float *to, const float *from) {
    int i, last = -1;
#pragma acc kernels async(1)
    for (i = 0; i < n; i++) {
        if (from[i + 1] < 0)
            continue;
        to[i] = from[i + 1];
        last = i;
    }
#pragma acc wait(1)
    return last;
}
