enum { WIDTH = 128 };

void smooth(int blocks, const float *restrict x, float *restrict y) {
#pragma acc parallel loop gang copyin(x[0 : blocks * WIDTH + 2]) copyout(y[0 : blocks * WIDTH])
    for (int b = 0; b < blocks; b++) {
#pragma acc cache(x[b * WIDTH : WIDTH + 2])
#pragma acc loop vector
        for (int i = b * WIDTH; i < (b + 1) * WIDTH; i++)
            y[i] = x[i] + x[i + 1] + x[i + 2];
    }
}
