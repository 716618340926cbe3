/* Valid programs that resemble wrong ones, and so must get no warning. */
#include <stdint.h>

#include "check.h"

enum { N = 2000 };
static int a[N], b[N];

static void bytes_and_unions(void) {
    static union { int whole[N]; short halves[2 * N]; } u;
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        u.whole[i] = i;
    CHECK_EACH(i, N, u.whole[i] == i);
#pragma acc parallel loop
    for (int i = 0; i < N; i++) {
        a[i] = 0;
        ((unsigned char *)a)[4 * i + 1] = 1;
    }
    CHECK_EACH(i, N, a[i] == 256);
}

static void gaps(int n) {
#pragma acc parallel loop
    for (int i = 0; i < 500; i++)
        for (int j = 0; j < 2; j++)
            b[2 * i + 3 * j] = i;
    CHECK_EACH(i, 500, b[2 * i] == i && b[2 * i + 3] == i);
    FILL(a, N, i, i);
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        a[i + 500] = a[i];
    CHECK_EACH(i, n, a[i + 500] == i % 500);
}

static void gang_arrays(void) {
    int scratch[4];
#pragma acc parallel private(scratch)
    for (int pass = 0; pass < 2; pass++) {
#pragma acc loop gang
        for (int i = 0; i < N; i++) {
            FILL(scratch, 4, j, i + j);
            a[i] = scratch[i % 4];
        }
#pragma acc loop gang
        for (int i = 0; i < N; i++) {
            FILL(scratch, 4, j, a[i] - j);
            b[i] = scratch[i % 4];
        }
    }
    CHECK_EACH(i, N, b[i] == i);

#pragma acc parallel num_gangs(1)
    {
        int permuted[N];
        int *view = permuted;
#pragma acc loop vector
        for (int i = 0; i < N; i++)
            permuted[N - 1 - b[i]] = i;
#pragma acc loop vector
        for (int i = 0; i < N; i++)
            a[i] = view[i];
    }
    CHECK_EACH(i, N, a[i] == N - 1 - i);
}

/* Both loops deal out their iterations alike, so the gangs need no barrier. */
static void gangs_that_keep_to_their_own(void) {
    int gangs = 0;
#pragma acc parallel num_gangs(5) copy(gangs)
    {
#pragma acc atomic
        gangs++;
#pragma acc loop gang(static : *)
        for (int i = 0; i < N; i++)
            a[i] = i;
#pragma acc loop gang(static : *)
        for (int i = 0; i < N; i++)
            a[i] *= 2;
    }
    CHECK_EQ(gangs, 5);
    CHECK_EACH(i, N, a[i] == 2 * i);
}

static int scale, calls, table[N], deep[N];
static int scaled(int x) { return scale * x; }
static void count(void) { calls++; }
static int *row(void) { return table; }
static void odd(int i, int depth);
static void even(int i, int depth) {
    if (deep[i] = i, depth > 0)
        odd(i, depth - 1);
}
static void odd(int i, int depth) { even(i, depth); }

static void globals_of_routines(void) {
#pragma acc serial
    {
        scale = 3;
        count();
        a[0] = scaled(calls);
    }
    CHECK_EQ(a[0], 3);
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        row()[i] = i;
    CHECK_EACH(i, N, table[i] == i);
    if (!CAN_RECURSE)
        return;
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        even(i, 0);
    FILL(deep, N, i, 0);
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        odd(i, 2);
    CHECK_EACH(i, N, deep[i] == i);
}

static void set(int *target) { *target = 7; }

static void other_names(void) {
    int x = 0, *p = &x;
#pragma acc serial copy(x)
    {
        set(p);
        a[0] = x;
    }
    CHECK_EQ(a[0], 7);
#pragma acc parallel loop
    for (int i = 0; i < N - 1; i++)
        ((int *)((uintptr_t)b + sizeof(int)))[i] = -i;
    CHECK_EACH(i, N - 1, b[i + 1] == -i);
}

static void a_length_used_only_in_a_clause(int *bins, int length) {
    FILL(bins, length, i, 0);
#pragma acc parallel copy(bins[0 : length]) default(none)
    {
#pragma acc loop reduction(+ : bins[0 : length])
        for (int i = 0; i < N; i++)
            bins[i % 4]++;
    }
    CHECK_EACH(i, 4, bins[i] == N / 4);
}

int main(void) {
    bytes_and_unions();
    gaps(opaque(500));
    gaps(opaque(1400));
    gang_arrays();
    gangs_that_keep_to_their_own();
    globals_of_routines();
    other_names();
    a_length_used_only_in_a_clause(a, opaque(4));
    return finish();
}
