/* Complex arithmetic, with each result in the type that C gives it. */
#include "twin.h"
#include <complex.h>

int main(void) {
    double complex unit = I;
    float complex small = 1 + 2 * I;
    TWIN(double complex, result = (i + 2 * unit) * (3 - i * I) - small);
    TWIN(double complex, result = small * (1 + i * 0x1p-40));
    TWIN(float complex, result = conjf(small * i); result /= 2; result += 1; result = -result);
    if (ON_CPU)
        TWIN(long double complex, result = (i + 1.0L * I) * unit);
    TWIN(double, double complex z = i - i * unit; result = creal(z) - 2 * cimag(z) + (double)z);
    TWIN(double complex, __real__ result = i; __imag__ result = __real__ result + 1; result = ~result);
    TWIN(int, result = (i % 2 * unit == 0) + 2 * (i % 3 * unit != unit) + 4 * !(unit - i % 2 * I));
    TWIN(int, result = sizeof(small * 2.0) + 100 * sizeof(small * 2));

    static double complex roots[1000];
#pragma acc parallel loop
    for (int k = 0; k < 1000; k++)
        roots[k] = cexp(2 * 3.14159265358979323846 * I * k / 1000);
    CHECK_EACH(k, 500, cabs(roots[k] + roots[k + 500]) < 1e-14 && cabs(roots[k]) > 0.999);
    CHECK(cabs(roots[250] - I) < 1e-14);
    return finish();
}
