/* Structs whose members are mapped one by one, and so lie apart on the device. */
#include "check.h"
#include <stdlib.h>

enum { N = 100 };

struct field {
    char tag;
    double before[N];
    int length;
    double *values;
    struct {
        float low, high;
    } range;
    double after[N];
};

static struct field *new_field(void) {
    struct field *f = calloc(1, sizeof *f);
    f->length = N;
    f->values = calloc(N, sizeof(double));
    f->range.low = 2;
    f->range.high = 5;
    FILL(f->before, N, i, i);
    return f;
}

static void on_the_construct(struct field *p) {
    struct field s = *p;
#pragma acc parallel loop copyin(s.length) copy(s.values[0 : N])
    for (int i = 0; i < s.length; i++)
        s.values[i] = s.length + i;
    CHECK_EACH(i, N, s.values[i] == N + i);

#pragma acc kernels default(none) copyin(p->length, p->before) copyout(p->values[0 : N])
    for (int i = 0; i < p->length; i++)
        p->values[i] = 2 * p->before[i];
    CHECK_EACH(i, N, p->values[i] == 2 * i);
}

static void around_it(struct field *p) {
#pragma acc data copyin(p->before, p->range.low, p->range.high) copyout(p->after[10 : 20])
    {
#pragma acc parallel loop
        for (int i = 10; i < 30; i++)
            p->after[i] = p->before[i] * p->range.low + p->range.high + p->length;
    }
    CHECK_EACH(i, N, p->after[i] == (i >= 10 && i < 30 ? 2 * i + 5 + N : 0));
}

static void enter(struct field *p) {
#pragma acc enter data copyin(p->tag)
#pragma acc enter data copyin(p->length, p->values[0 : N])
}

static void with_no_clause(struct field *p) {
    p->tag = 1;
    enter(p);
#pragma acc serial
    {
        p->tag += 2;
        p->length /= 2;
        p->values[p->length] = -1;
    }
    CHECK_EQ(p->length, SEPARATE_MEMORY ? N : N / 2);
#pragma acc exit data copyout(p->tag, p->length, p->values[0 : N])
    CHECK(p->tag == 3 && p->length == N / 2 && p->values[N / 2] == -1);
}

/* Other variables of the type may be mapped whole, and may be the same data. */
static void whole(struct field *p, struct field *q) {
    double sum = 0;
#pragma acc enter data copyin(p[0 : 1])
#pragma acc kernels
    for (int i = 1; i < N; i++)
        p->before[i] = q->before[i - 1] + 2;
#pragma acc parallel loop reduction(+ : sum)
    for (int i = 0; i < N; i++)
        sum += p->before[i];
#pragma acc exit data copyout(p[0 : 1])
    CHECK(sum == N * (N - 1) && p->before[N - 1] == 2 * (N - 1));
}

struct table {
    int rows;
    double **cells;
    long total;
};

static void rows_and_totals(void) {
    double first[N] = {0}, second[N] = {0}, *cells[2] = {first, second};
    struct table t = {2, cells, 5};
#pragma acc data copyin(t.rows) copy(t.cells[0 : 2][0 : N])
#pragma acc parallel loop collapse(2)
    for (int r = 0; r < t.rows; r++)
        for (int i = 0; i < N; i++)
            t.cells[r][i] = r + i;
    CHECK_EACH(i, N, first[i] == i && second[i] == i + 1 && t.cells == cells);

#pragma acc enter data copyin(t) copyin(t.cells[0 : 2][0 : N])
#pragma acc serial default(present)
    for (int i = 0; i < N; i++)
        t.total += (long)t.cells[t.rows - 1][i];
#pragma acc exit data delete(t.cells[0 : 2][0 : N])
#pragma acc exit data copyout(t)
    CHECK_EQ(t.total, 5 + N * (N + 1) / 2);
}

int main(void) {
    rows_and_totals();
    struct field *f = new_field();
    on_the_construct(f);
    around_it(f);
    with_no_clause(f);
    whole(f, f);
    free(f->values);
    free(f);
    return finish();
}
