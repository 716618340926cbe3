// devices: host
/* The CPU's rewrites that depend on where arrays lie and how large they are. */
#include <stdlib.h>

#include "check.h"

/* Larger than a cache, so that stores are streamed; and at each alignment. */
static void streams(void) {
    int n = opaque(9000001);
    double *from = malloc((n + 1) * sizeof *from), *to = calloc(n + 4, sizeof *to);
    FILL(from, n + 1, i, i % 1000);
    for (int shift = 1; shift <= 2; shift++) {
        double *target = to + shift, sum = 0;
#pragma acc parallel loop
        for (int i = 0; i < n; i++)
            target[i] = from[i] + shift;
#pragma acc parallel loop reduction(+ : sum)
        for (int i = 0; i < n; i++)
            sum += target[i];
        CHECK_EACH(i, n, target[i] == i % 1000 + shift);
        CHECK(to[0] == 0 && target[n] == 0 && sum == 9000.0 * 499500 + (double)shift * n);
    }
    free(from), free(to);
}

static void two_sweeps(int n, double *a, double *b, const double *c) {
#pragma acc kernels
    {
#pragma acc loop independent
        for (int i = 0; i < n; i++)
            a[i] = 2 * a[i];
#pragma acc loop independent
        for (int i = 0; i < n; i++)
            b[i] = a[i] + c[i];
    }
}

/* From the second time on, the region's threads stay together. */
static void loops_fuse_only_if_their_arrays_are_apart(void) {
    static double a[BIG + 1], b[BIG], c[BIG];
    for (int round = 0; round < 4; round++) {
        FILL(a, BIG + 1, i, i + round);
        FILL(c, BIG, i, 1);
        two_sweeps(BIG - 1, a, b, round % 2 ? a + 1 : c);
        CHECK_EACH(i, BIG - 2, b[i] == 2.0 * (i + round) + (round % 2 ? 2.0 * (i + 1 + round) : 1));
    }
}

static void add_columns(int n, double *sums, const double *rows) {
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
#pragma acc loop seq
        for (int k = 0; k < n; k++)
            sums[i * n] += rows[i * n + n - 1 - k];
}

static void a_sum_stays_in_memory_if_the_loop_may_read_it(void) {
    enum { SIDE = 24 };
    static double rows[SIDE * SIDE], sums[SIDE * SIDE];
    FILL(rows, SIDE * SIDE, i, 1);
    add_columns(opaque(SIDE), sums, rows);
    CHECK_EACH(i, SIDE, sums[i * SIDE] == SIDE);
    add_columns(opaque(SIDE), rows, rows);
    CHECK_EACH(i, SIDE, rows[i * SIDE] == 2 * SIDE);
}

int main(void) {
    streams();
    loops_fuse_only_if_their_arrays_are_apart();
    a_sum_stays_in_memory_if_the_loop_may_read_it();
    return finish();
}
