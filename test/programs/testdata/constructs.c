/* The compute constructs, alone and combined with loop, at every mixture of levels. */
#include "check.h"

#if _OPENACC < 202211
#error "_OPENACC must announce version 3.3"
#endif

enum { PLANES = 23, ROWS = 37, COLUMNS = 131, CELLS = PLANES * ROWS * COLUMNS };
static int a[BIG], b[BIG], cube[PLANES][ROWS][COLUMNS];

/* Adding shows an iteration that runs twice, as well as one that never runs. */
#define ONCE_EACH(directive)                                                                       \
    do {                                                                                           \
        FILL(a, BIG, i, i);                                                                        \
        _Pragma(directive) for (int i = 0; i < BIG; i++) a[i] += 2 * i + 1;                        \
        CHECK_EACH(i, BIG, a[i] == 3 * i + 1);                                                     \
    } while (0)

static void combined(void) {
    ONCE_EACH("acc parallel loop");
    ONCE_EACH("acc parallel loop gang");
    ONCE_EACH("acc parallel loop worker");
    ONCE_EACH("acc parallel loop vector");
    ONCE_EACH("acc parallel loop gang worker vector num_gangs(7) num_workers(2) vector_length(32)");
    ONCE_EACH("acc parallel loop gang(static:5), vector");
    ONCE_EACH("acc parallel loop gang(static:*)");
    ONCE_EACH("acc parallel loop seq");
    ONCE_EACH("acc parallel loop auto");
    ONCE_EACH("acc parallel loop independent");
    ONCE_EACH("acc serial loop");
    ONCE_EACH("acc serial loop gang vector");
    ONCE_EACH("acc kernels loop");
    ONCE_EACH("acc kernels loop independent gang(num:5) worker(2) vector(length:64)");
    ONCE_EACH("acc kernels loop seq");
    ONCE_EACH("acc kernels num_gangs(4) num_workers(2) vector_length(16)");
    ONCE_EACH("acc kernels");
    ONCE_EACH("acc serial");
    ONCE_EACH("acc parallel");
}

#define NEST(outer, middle, inner)                                                                 \
    do {                                                                                           \
        _Pragma(outer) for (int k = 0; k < PLANES; k++) {                                          \
            _Pragma(middle) for (int j = 0; j < ROWS; j++) {                                       \
                _Pragma(inner) for (int i = 0; i < COLUMNS; i++) cube[k][j][i] += k + j + i;       \
            }                                                                                      \
        }                                                                                          \
        passes++;                                                                                  \
        CHECK_EACH(c, CELLS,                                                                       \
                   cube[c / COLUMNS / ROWS][c / COLUMNS % ROWS][c % COLUMNS] ==                    \
                       passes * (c / COLUMNS / ROWS + c / COLUMNS % ROWS + c % COLUMNS));          \
    } while (0)

static void nests(void) {
    int passes = 0;
    NEST("acc parallel loop gang", "acc loop worker", "acc loop vector");
    NEST("acc parallel loop", "acc loop", "acc loop");
    NEST("acc parallel loop seq", "acc loop gang", "acc loop vector");
    NEST("acc parallel loop gang", "acc loop seq", "acc loop worker vector");
    NEST("acc parallel loop gang vector", "acc loop seq", "acc loop seq");
    NEST("acc kernels loop", "acc loop independent", "acc loop auto");
    NEST("acc serial loop gang", "acc loop worker", "acc loop vector");
}

static void several_loops_in_one_region(void) {
    int n = opaque(BIG);
#pragma acc parallel num_workers(n % 3 + 1) vector_length(opaque(32))
    {
        int offset = n / 2;
#pragma acc loop
        for (int i = 0; i < n; i++)
            a[i] = i + offset;
        offset *= 2;
        if (offset > 0) {
#pragma acc loop
            for (int i = 0; i < n; i++)
                b[i] = offset - i;
        }
    }
    CHECK_EACH(i, n, a[i] == i + n / 2 && b[i] == n - 1 - i);
}

static void serial_keeps_order(void) {
    int last = -1;
    a[0] = 1;
#pragma acc serial copyout(last)
    {
        for (int i = 1; i < 20; i++)
            a[i] = 2 * a[i - 1];
        last = a[19];
    }
    CHECK_EQ(last, 1 << 19);
}

static void regions_as_statements(void) {
    a[0] = 0;
    for (int pass = 0; pass < 4; pass++)
        if (pass % 2)
#pragma acc serial
            a[0] += 1;
        else
#pragma acc kernels
            a[0] += 10;
    CHECK_EQ(a[0], 22);

    switch (opaque(1)) {
    case 1:
#pragma acc parallel loop
        for (int i = 0; i < 3; i++)
            a[i] = 7;
        break;
    default:
        a[2] = 0;
    }
#pragma acc parallel
    {
    }
    CHECK_EQ(a[2], 7);
}

static void cache_changes_nothing(void) {
    FILL(a, BIG, i, i);
#pragma acc parallel loop
    for (int i = 1; i < BIG - 1; i++) {
#pragma acc cache(readonly : a[i - 1 : 3])
        b[i] = a[i - 1] + a[i] + a[i + 1];
    }
    CHECK_EACH(i, BIG - 2, b[i + 1] == 3 * (i + 1));
}

int main(void) {
    combined();
    nests();
    several_loops_in_one_region();
    serial_keeps_order();
    regions_as_statements();
    cache_changes_nothing();
    return finish();
}
