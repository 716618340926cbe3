/* enter data, exit data and update, and how they meet the runtime's routines. */
#include "check.h"
#include <openacc.h>
#include <stdlib.h>

enum { N = 100 };

#define CHECK_ABSENT(array) CHECK(!SEPARATE_MEMORY || !acc_is_present(array, sizeof *(array)))

static void add(int *a, int amount) {
#pragma acc parallel loop present(a[0 : N])
    for (int i = 0; i < N; i++)
        a[i] += amount;
}

static void counts(void) {
    int *a = calloc(N, sizeof *a);
#pragma acc enter data copyin(a[0 : N])
#pragma acc enter data create(a[0 : N])
    add(a, 1);
#pragma acc exit data copyout(a[0 : N])
    CHECK_EQ(a[0], SEPARATE_MEMORY ? 0 : 1);
#pragma acc exit data copyout(a[0 : N])
    CHECK_EACH(i, N, a[i] == 1);
    CHECK_ABSENT(a);

    acc_copyin(a, N * sizeof *a);
#pragma acc enter data copyin(a[0 : N])
    add(a, 1);
#pragma acc exit data copyout(a[0 : N]) finalize
    CHECK_EACH(i, N, a[i] == 2);
    CHECK_ABSENT(a);

#pragma acc data copy(a[0 : N])
    {
#pragma acc enter data copyin(a[0 : N])
#pragma acc exit data delete(a[0 : N]) finalize
        add(a, 1);
#pragma acc enter data copyin(a[0 : N])
    }
    CHECK_EQ(a[0], SEPARATE_MEMORY ? 2 : 3);
    acc_copyout(a, N * sizeof *a);
    CHECK_EACH(i, N, a[i] == 3);

#pragma acc enter data copyin(a[0 : N])
    add(a, 1);
#pragma acc exit data delete(a[0 : N])
#pragma acc exit data delete(a[0 : N])
    CHECK_EQ(a[0], SEPARATE_MEMORY ? 3 : 4);
    free(a);
}

static void updates(void) {
    int a[N] = {0}, absent[N] = {0};
#pragma acc data copy(a)
    {
        add(a, 1);
#pragma acc update self(a[10 : 5]) host(a[20 : 1])
        CHECK_EACH(i, N, a[i] == (!SEPARATE_MEMORY || (i >= 10 && i < 15) || i == 20));
        a[50] = a[51] = 9;
#pragma acc update device(a[50])
#pragma acc update device(a[51 : 1]) if (opaque(0))
#pragma acc update self(absent) if_present
    }
    CHECK(a[50] == 9 && a[51] == (SEPARATE_MEMORY ? 1 : 9));
}

static void updates_with_gaps(void) {
    int m[6][8] = {{0}};
#pragma acc data copy(m)
    {
#pragma acc parallel loop
        for (int c = 0; c < 48; c++)
            m[c / 8][c % 8] = 1;
#pragma acc update self(m[1 : 2][3 : 4])
        CHECK_EACH(c, 48, m[c / 8][c % 8] == (!SEPARATE_MEMORY || (c / 8 >= 1 && c / 8 < 3 && c % 8 >= 3 && c % 8 < 7)));
        for (int j = 0; j < 6; j++)
            m[j][7] = 5;
#pragma acc update device(m[0 : 6][7 : 1])
    }
    CHECK_EACH(c, 48, m[c / 8][c % 8] == (c % 8 == 7 ? 5 : 1));
}

static void swapped_buffers(void) {
    int *from = calloc(N, sizeof *from), *to = calloc(N, sizeof *to);
#pragma acc data copy(from[0 : N], to[0 : N])
    for (int step = 0; step < 5; step++) {
#pragma acc parallel loop
        for (int i = 0; i < N; i++)
            to[i] = from[i] + 1;
        int *held = from;
        from = to;
        to = held;
    }
    CHECK_EACH(i, N, from[i] == 5 && to[i] == 4);
    free(from);
    free(to);
}

int main(void) {
    counts();
    updates();
    updates_with_gaps();
    swapped_buffers();
    return finish();
}
