/* Atomics lose nothing: not a complex number that many lanes update, and not subnormal floats. */
#include <complex.h>

int main(void) {
    double complex sum = 0;
    float complex narrow = 0;
    float tiny = 0, cancelled = 0x1.000002p-120f, usual = 0;
#pragma acc parallel loop copy(sum, narrow, tiny, cancelled, usual)
    for (int i = 0; i < 1000; i++) {
#pragma acc atomic update
        sum += 1.0 + 2.0 * I;
#pragma acc atomic update
        narrow -= I;
#pragma acc atomic update
        tiny += 0x1p-149f;
#pragma acc atomic update
        cancelled += i == 500 ? -0x1p-120f : 0;
#pragma acc atomic update
        usual += i % 2;
    }
    return sum != 1000 + 2000 * I || narrow != -1000 * I || tiny != 1000 * 0x1p-149f || cancelled != 0x1p-143f || usual != 500;
}
