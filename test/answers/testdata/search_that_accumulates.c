/* A loop that ends in break is no mere search if it carries a scalar, even one that its test does not read. */
#include <stdio.h>

enum { N = 100 };

int main(void)
{
    double a[N * N];
    int wrong = 0;
    for (int at = 0; at < N * N; at++)
        a[at] = at % N == at / N ? -1 : at % N;
#pragma acc parallel loop copyin(a) reduction(+ : wrong)
    for (int row = 1; row < N; row++) {
        double sum = 0, before = -2, current = -2;
        for (int i = 0; i < N; i++) {
            sum += a[row * N + i];
            if (a[row * N + i] < 0)
                break;
        }
        for (int i = 0; i < N; i++) {
            before = current;
            current = a[row * N + i];
            if (current < 0)
                break;
        }
        wrong += (sum != row * (row - 1) / 2 - 1) + (before != row - 1);
    }
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
