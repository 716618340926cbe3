/* A complex product or quotient keeps an infinity that the plain formula would turn into NaN, as on the host. */
#include <complex.h>
#include <math.h>
#include <stdio.h>

enum { KINDS = 6, N = KINDS * KINDS };

static int kind(double complex z) {
    return isinf(creal(z)) || isinf(cimag(z)) ? 'i' : isnan(creal(z)) || isnan(cimag(z)) ? 'n' : z == 0 ? '0' : 'f';
}

int main(void) {
    const double parts[KINDS] = {0, 1, -2, INFINITY, -INFINITY, NAN};
    double complex z[N];
    static int products[N][N], quotients[N][N];
    for (int i = 0; i < N; i++) z[i] = CMPLX(parts[i / KINDS], parts[i % KINDS]);
#pragma acc parallel loop collapse(2)
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) {
            products[i][j] = kind(z[i] * z[j]);
            quotients[i][j] = kind((float complex)z[i] / (float complex)z[j]);
        }
    int wrong = 0;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            if (products[i][j] != kind(z[i] * z[j]) || quotients[i][j] != kind((float complex)z[i] / (float complex)z[j]))
                wrong += printf("%d by %d gives %c and %c\n", i, j, products[i][j], quotients[i][j]);
    return wrong != 0;
}
