/* const does not keep y from pointing where x does. */
void shift(int n, const double *x, double *y) {
#pragma acc parallel loop present(x[0 : n], y[0 : n])
    for (int i = 0; i < n; i++)
        y[i] = x[i] + 1;
}

void update(int n, double *restrict x) {
#pragma acc parallel loop copy(x[0 : n])
    for (int i = 0; i < n; i++)
        x[i] *= 2;
}

#pragma acc routine seq
static void clear(double *place) { *place = 0; }

void update_in_a_call(int n, double *restrict x, double *restrict y) {
#pragma acc parallel loop copy(x[0 : n]) copyout(y[0 : n])
    for (int i = 0; i < n; i++) {
        y[i] = x[i];
        clear(&x[i]);
    }
}
