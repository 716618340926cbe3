/* In a kernels region the compiler decides which loops can run in parallel. -Minfo says what it
 * decided, and why:
 *
 *     gangcc -O2 -Minfo examples/kernels.c && ./a.out */
#include <stdio.h>

enum { N = 1000000 };

/* No data clause is needed: the subscripts show which parts of x and y are used. */
static double smooth(int n, const double *x, double *y) {
    double total = 0;
#pragma acc kernels
    {
        /* Parallel, after a test at run time that x and y do not overlap. */
        for (int i = 0; i < n; i++)
            y[i] = 2 * x[i];

        /* Sequential: each iteration needs the one before. */
        for (int i = 1; i < n; i++)
            y[i] = (y[i] + y[i - 1]) / 2;

        /* Parallel, as a reduction. */
        for (int i = 0; i < n; i++)
            total += y[i];
    }
    return total;
}

int main(void) {
    static double x[N], y[N];
    x[1] = 8;
    double total = smooth(N, x, y);
    printf("the pulse fades as %g, %g, %g, and adds up to %.6f\n", y[1], y[2], y[3], total);
    return 0;
}
