/* Each data clause moves what it promises, and on separate memory nothing more. */
#include "check.h"
#include <openacc.h>
#include <stdlib.h>

enum { N = 100 };

static void directions(void) {
    int in[N], out[N], both[N], scratch[N];
    FILL(in, N, i, i);
    FILL(both, N, i, 1);
    FILL(scratch, N, i, -1);
#pragma acc parallel loop copyin(in) copyout(out) copy(both) create(scratch)
    for (int i = 0; i < N; i++) {
        scratch[i] = in[i]++;
        out[i] = scratch[i] + both[i]++;
    }
    CHECK_EACH(i, N, out[i] == i + 1 && both[i] == 2);
    CHECK_EACH(i, N, in[i] == (SEPARATE_MEMORY ? i : i + 1));
    CHECK_EACH(i, N, scratch[i] == (SEPARATE_MEMORY ? -1 : i));
    CHECK(!SEPARATE_MEMORY || !acc_is_present(in, sizeof in));
}

static void old_spellings(void) {
    int a = 1, b = 2, c = 0, d = 0, e = 3, f = 4, g = 0, h = 0;
#pragma acc serial pcopy(a) pcopyin(b) pcopyout(c) pcreate(d) present_or_copy(e)                   \
    present_or_copyin(f) present_or_copyout(g) present_or_create(h)
    {
        c = d = a += b;
        g = h = e += f;
    }
    CHECK(a == 3 && c == 3 && e == 7 && g == 7);
    CHECK(!SEPARATE_MEMORY || (d == 0 && h == 0));
}

static void modifiers(void) {
    int table[N], out[N] = {0}, counts[N] = {0};
    FILL(table, N, i, i);
#pragma acc parallel loop copyin(readonly : table) copyout(zero : out) create(zero : counts)
    for (int i = 0; i < N; i += 2)
        out[i] += table[i] + counts[i];
    CHECK_EACH(i, N, out[i] == (i % 2 ? 0 : i));
}

static void sections(int first, int count) {
    int *p = calloc(N, sizeof *p), whole[N] = {0}, rows[10][4] = {{0}};
#pragma acc data copy(p[first : count], whole[ : 10], rows[2 : 3][0 : 4])
    {
        if (SEPARATE_MEMORY)
            CHECK(acc_is_present(p + first, count * sizeof *p) && !acc_is_present(p, sizeof *p));
#pragma acc parallel loop
        for (int i = first; i < first + count; i++)
            p[i] = i;
#pragma acc serial
        whole[9] = rows[4][3] = 5;
        first = count = 0; /* the bounds were fixed on entry */
    }
    CHECK_EACH(i, N, p[i] == (i >= 20 && i < 50 ? i : 0));
    CHECK(whole[9] == 5 && rows[4][3] == 5);

    int *middle = p + 50;
#pragma acc serial copy(whole[90 : ], middle[-10 : 20])
    whole[N - 1] = middle[-10]++;
    CHECK(whole[N - 1] == 40 && p[40] == 41);

    int *nothing = NULL;
#pragma acc parallel loop copy(nothing[0 : count])
    for (int i = 0; i < count; i++)
        nothing[i] = 1;
    free(p);
}

static void only_the_outermost_clause_moves_data(void) {
    int x[1] = {1};
#pragma acc data copy(x)
    {
        x[0] = 50;
#pragma acc serial copy(x)
        x[0] += 1;
        CHECK_EQ(x[0], SEPARATE_MEMORY ? 50 : 51);
#pragma acc serial present(x)
        x[0] += 1;
    }
    CHECK_EQ(x[0], SEPARATE_MEMORY ? 3 : 52);
}

static void aliases(int *a, int *b) {
#pragma acc parallel loop copy(a[0 : N]) copyin(b[0 : N])
    for (int i = 0; i < N; i++)
        a[i] += b[i];
}

static void no_create(void) {
    int here[N] = {0}, absent[N] = {0}, use_absent = opaque(0);
#pragma acc data copy(here)
#pragma acc parallel loop no_create(here, absent)
    for (int i = 0; i < N; i++)
        here[i] = use_absent ? absent[i] : 7;
    CHECK_EACH(i, N, here[i] == 7);
#pragma acc data no_create(absent)
    CHECK(!SEPARATE_MEMORY || !acc_is_present(absent, sizeof absent));
}

static void clause_expressions_run_once(void) {
    int a[N] = {0}, calls = 0;
#pragma acc data copy(a[0 : (calls++, N)])
    {
#pragma acc serial
        a[3] = 3;
    }
    CHECK(calls == 1 && a[3] == 3);
}

int main(void) {
    directions();
    old_spellings();
    modifiers();
    sections(opaque(20), opaque(30));
    only_the_outermost_clause_moves_data();
    int same[N];
    FILL(same, N, i, i);
    aliases(same, same);
    CHECK_EACH(i, N, same[i] == 2 * i);
    no_create();
    clause_expressions_run_once();
    return finish();
}
