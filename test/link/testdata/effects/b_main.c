// What a routine touches decides whether a loop in 'kernels' is parallel.
// says: loop 'i': gang (across threads)
// says: loop 'j' is sequential: one iteration writes
#pragma acc routine seq
void square(double *y, const double *x, int i);
#pragma acc routine seq
void accumulate(double *y, int i);

enum { N = 1000 };

int main(void) {
    static double x[N], y[N];
    for (int i = 0; i < N; i++) x[i] = i;
#pragma acc kernels copyin(x) copyout(y)
    {
        for (int i = 0; i < N; i++) square(y, x, i);
        for (int j = 1; j < N; j++) accumulate(y, j);
    }
    for (long i = 0; i < N; i++)
        if (y[i] != i * (i + 1) * (2 * i + 1) / 6) return 1;
    return 0;
}
