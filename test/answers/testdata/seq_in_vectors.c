/* A loop with a seq clause runs as vectors only where that cannot be seen: not if its arrays turn out to overlap, and
 * not if a sum would round differently. */
#include <stdio.h>

enum { ROWS = 3, N = 67 };

static void step(double *to, const double *from, float *sums, const float *terms)
{
#pragma acc parallel loop present(to[:ROWS * N - 1], from[:ROWS * N - 1]) copyout(sums[:ROWS]) copyin(terms[:N])
    for (int j = 0; j < ROWS; j++) {
        float sum = 0;
#pragma acc loop seq
        for (int i = 0; i < N - 1; i++)
            to[j * N + i] = from[j * N + i] > 0 ? from[j * N + i] + 1 : -1;
#pragma acc loop seq
        for (int i = 0; i < N; i++)
            sum += terms[i];
        sums[j] = sum;
    }
}

int main(void)
{
    static double a[ROWS * N], b[ROWS * N];
    float terms[N], sums[ROWS];
    int wrong = 0;
    for (int i = 0; i < ROWS * N; i++)
        a[i] = 1;
    for (int i = 0; i < N; i++)
        terms[i] = i == 0 ? 1 << 24 : 1;
#pragma acc data copy(a, b)
    {
        step(b, a, sums, terms);
        step(a + 1, a, sums, terms);
    }
    for (int j = 0; j < ROWS; j++) {
        wrong += sums[j] != 1 << 24;
        for (int i = 0; i < N - 1; i++)
            wrong += (b[j * N + i] != 2) + (a[j * N + i + 1] != i + 2);
    }
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
