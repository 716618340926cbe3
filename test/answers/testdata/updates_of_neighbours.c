/* Atomic updates at fixed distances from each other must all arrive, on either side of the ends of a thread's own copy. */
#include <stdio.h>

enum { N = 400000, BELOW = 100, BINS = 70000 };

static void deposit(int n, const int *restrict at, int *restrict bins) {
#pragma acc parallel loop copyin(at[0 : n]) copy(bins[-BELOW : BELOW + BINS])
    for (int m = 0; m < n; m++) {
#pragma acc atomic
        bins[at[m]] += 1;
#pragma acc atomic
        bins[at[m] - 3] += 10;
#pragma acc atomic
        bins[at[m] + 40] -= 100;
    }
}

int main(void) {
    static int at[N], got[BELOW + BINS], want[BELOW + BINS];
    for (int m = 0; m < N; m++) at[m] = m % (BINS - 10) - 50;
    for (int n = 5; n <= N; n *= 5) {
        deposit(n, at, got + BELOW);
        for (int m = 0; m < n; m++) want[BELOW + at[m]] += 1, want[BELOW + at[m] - 3] += 10, want[BELOW + at[m] + 40] -= 100;
    }
    int failures = 0;
    for (int i = 0; i < BELOW + BINS; i++)
        if (got[i] != want[i] && failures++ < 5) printf("bin %d: %d, not %d\n", i - BELOW, got[i], want[i]);
    return failures != 0;
}
