/* Floats that C computes in double precision must have the same bits in a region, whether or not it narrows them. */
#include <math.h>
#include <stdio.h>

enum { N = 1003, FORMS = 9, STEPS = 40 };

#pragma acc routine seq
static void compute(float x, float y, float *to) {
    to[0] = sqrt(x);
    to[N] = -fabs(y) / 3.0;
    to[2 * N] = x / 0.1; /* no float is 0.1 */
    to[3 * N] = sqrt(x / 3.0); /* two roundings */
    to[4 * N] = fmax(floor(y), 0.25) * x;
    to[5 * N] = (double)x / y / x;
    to[6 * N] = x * 1e-42;
    to[7 * N] = copysign(16777217.0, y) - 1;
}

int main(void) {
    static float x[N], y[N], got[FORMS * N], want[FORMS * N];
    for (int i = 0; i < N; i++) x[i] = 0.37f * (float)i + 0.01f, y[i] = (float)(i % 29) * 1.3f - 20;
#pragma acc parallel loop copyin(x, y) copy(got)
    for (int i = 0; i < N; i++) compute(x[i], y[i], got + i);
#pragma acc parallel loop copyin(x, y) copy(got)
    for (int i = 0; i < N; i++) {
        float value = i % 3 ? (float)(sqrt(x[i] / 3.0) / y[i]) : 1;
        for (int step = 0; step < STEPS; step++) value = (value + y[step]) / 1.5f;
        got[8 * N + i] = value;
    }

    int failures = 0;
    for (int i = 0; i < N; i++) {
        compute(x[i], y[i], want + i);
        float value = i % 3 ? (float)(sqrt(x[i] / 3.0) / y[i]) : 1;
        for (int step = 0; step < STEPS; step++) value = (value + y[step]) / 1.5f;
        want[8 * N + i] = value;
    }
    for (int i = 0; i < FORMS * N; i++)
        if (got[i] != want[i] && failures++ < 5) printf("form %d at %d: %a, not %a\n", i / N, i % N, got[i], want[i]);
    return failures != 0;
}
