/* Regions can call functions. A routine directive says which levels of parallelism one uses.
 *
 *     gangway run examples/routines.c */
#include <stdio.h>

enum { N = 1000 };

/* A function with no parallel loop needs a directive only if regions in other files call it. */
static int coprime(int a, int b) {
    while (b != 0) {
        int remainder = a % b;
        a = b;
        b = remainder;
    }
    return a == 1;
}

/* This one uses the vector lanes, which leaves the gangs and workers to its caller. */
#pragma acc routine vector
static int totient(int n) {
    int count = 0;
#pragma acc loop vector reduction(+ : count)
    for (int k = 1; k <= n; k++)
        count += coprime(n, k);
    return count;
}

int main(void) {
    int fractions = 0;
#pragma acc parallel loop gang reduction(+ : fractions)
    for (int n = 1; n <= N; n++)
        fractions += totient(n);
    printf("fractions in (0, 1] with a denominator up to %d: %d\n", N, fractions);

    /* The host can still call a routine. */
    printf("of those, with %d itself: %d\n", N, totient(N));
    return 0;
}
