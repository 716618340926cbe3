/* What happens to variables that no clause names. */
#include "check.h"
#include <openacc.h>
#include <stdlib.h>

enum { N = 1000 };

static void by_kind_of_variable(void) {
    int array[2] = {1, 2}, scalar = 1;
    struct {
        int member;
    } record = {1};
#pragma acc serial
    record.member = array[0] = ++scalar;
    CHECK(array[0] == 2 && array[1] == 2 && record.member == 2 && scalar == 1);
#pragma acc kernels
    scalar += 5;
    CHECK_EQ(scalar, 6);

    /* A visible clause overrides the default for scalars. */
#pragma acc data copy(scalar)
    {
#pragma acc serial
        scalar++;
    }
    CHECK_EQ(scalar, 7);
}

static void defaults(void) {
    int a[N] = {0}, n = N, step = 2;
#pragma acc enter data copyin(a)
#pragma acc parallel loop default(present)
    for (int i = 0; i < n; i++)
        a[i] += step;
#pragma acc data default(none) present(a)
#pragma acc parallel loop firstprivate(n, step)
    for (int i = 0; i < n; i++)
        a[i] += step;
#pragma acc kernels
    for (int i = 0; i < n; i++)
        a[i] += step;
    CHECK_EQ(a[0], SEPARATE_MEMORY ? 0 : 6);
#pragma acc exit data copyout(a)
    CHECK_EACH(i, N, a[i] == 6);
}

static void scatter(int *out, const int *where, int n) {
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        out[where[i]] = i;
}

static void pointers_find_present_data(void) {
    int out[N], where[N];
    FILL(where, N, i, (i * 7) % 500);
#pragma acc data copyout(out) copyin(where)
    {
        scatter(out, where, 500);
        scatter(out + 500, where + 500, 500);
    }
    CHECK_EACH(i, 500, out[where[i]] == i && out[500 + where[i]] == i);
}

static void pointer_values(int *optional) {
    int a[N] = {0}, *cursor = a;
#pragma acc data copy(a)
    {
#pragma acc parallel loop
        for (int i = 0; i < N; i++)
            a[i] = optional ? optional[a[i]] : 4;
#pragma acc kernels
        {
            cursor += 3;
            *cursor = 9;
        }
    }
    CHECK(a[0] == 4 && a[3] == 9);
    CHECK(cursor == a + 3);
}

int main(void) {
    by_kind_of_variable();
    defaults();
    pointers_find_present_data();
    pointer_values(opaque(0) ? calloc(N, sizeof(int)) : NULL);
    return finish();
}
