void scale(int n, const double *restrict x, double *restrict y) {
#pragma acc parallel loop copyin(x[0 : n]) copyout(y[0 : n])
    for (int i = 0; i < n; i++)
        y[i] = 2 * x[i] + 1;
}
