/* Data reached through pointers in structs and in arrays. */
#include "check.h"
#include <openacc.h>
#include <stdlib.h>

enum { N = 100 };

struct vector {
    int length;
    double *values;
};

static struct vector ramp(int length) {
    struct vector v = {length, malloc(length * sizeof(double))};
    FILL(v.values, length, i, i);
    return v;
}

static void members(void) {
    struct vector v = ramp(N), *p = &v;
    double *host_values = v.values;
#pragma acc data copy(v) copy(v.values[0 : N])
#pragma acc parallel loop
    for (int i = 0; i < v.length; i++)
        v.values[i] += 1;
    CHECK(v.values == host_values);
    CHECK_EACH(i, N, v.values[i] == i + 1);

    /* The order of the clauses does not matter, nor does leaving out the parent. */
#pragma acc parallel loop copy(p->values[10 : 20]) copyin(p[0 : 1])
    for (int i = 10; i < 30; i++)
        p->values[i] = -1;
#pragma acc parallel loop copy(v.values[0 : v.length])
    for (int i = 0; i < N; i++)
        v.values[i] *= 2;
    CHECK(v.values == host_values);
    CHECK_EACH(i, N, v.values[i] == (i >= 10 && i < 30 ? -2 : 2 * (i + 1)));

#pragma acc kernels
    for (int i = 0; i < N; i++)
        v.values[i] = 3;
    CHECK(v.values == host_values);
    CHECK_EACH(i, N, v.values[i] == 3);
    free(v.values);
}

static void arrays_inside_structs(void) {
    struct {
        int before, inner[N], after;
    } s = {1, {0}, 2};
#pragma acc parallel loop copy(s.inner[5 : 10])
    for (int i = 5; i < 15; i++)
        s.inner[i] = i;
    CHECK_EACH(i, N, s.inner[i] == (i >= 5 && i < 15 ? i : 0));
#pragma acc data copy(s)
    {
        s.after = 8;
#pragma acc update device(s.after)
#pragma acc serial
        s.before = s.after;
    }
    CHECK_EQ(s.before, 8);
}

static void two_levels(void) {
    struct table {
        struct vector *rows;
    } table = {malloc(4 * sizeof(struct vector))};
    FILL(table.rows, 4, r, ramp(10 * (r + 1)));
#pragma acc enter data copyin(table, table.rows[0 : 4])
    for (int r = 0; r < 4; r++) {
#pragma acc enter data copyin(table.rows[r].values[0 : table.rows[r].length])
    }
#pragma acc parallel loop gang present(table)
    for (int r = 0; r < 4; r++) {
#pragma acc loop vector
        for (int i = 0; i < table.rows[r].length; i++)
            table.rows[r].values[i] += r;
    }
    for (int r = 0; r < 4; r++) {
#pragma acc exit data copyout(table.rows[r].values[0 : table.rows[r].length])
        CHECK_EACH(i, table.rows[r].length, table.rows[r].values[i] == i + r);
        free(table.rows[r].values);
    }
#pragma acc exit data delete(table.rows[0 : 4], table)
    CHECK(!SEPARATE_MEMORY || !acc_is_present(&table, sizeof table));
    free(table.rows);
}

static void attach_and_detach(void) {
    double first[N] = {0}, second[N] = {0};
    struct vector v = {N, first};
#pragma acc data copy(first, second, v)
    {
#pragma acc enter data attach(v.values)
#pragma acc serial
        v.values[0] = 1;
#pragma acc exit data detach(v.values)
        v.values = second;
#pragma acc serial attach(v.values)
        v.values[0] = 2;
    }
    CHECK(first[0] == 1 && second[0] == 2 && v.values == second);
}

static void pointers_to_pointers(int rows, int columns) {
    int **m = calloc(rows, sizeof *m), *fixed[3];
    FILL(m, rows, j, calloc(columns, sizeof **m));
    FILL(fixed, 3, j, m[j]);
#pragma acc data copy(m[0 : rows][0 : columns])
    {
#pragma acc parallel loop collapse(2)
        for (int j = 0; j < rows; j++)
            for (int i = 0; i < columns; i++)
                m[j][i] += j * columns + i;
#pragma acc update self(m[1 : 2][3 : 2])
        CHECK(m[2][4] == 2 * columns + 4 && m[2][5] == (SEPARATE_MEMORY ? 0 : 2 * columns + 5));
    }
    CHECK_EACH(c, rows * columns, m[c / columns][c % columns] == c);

#pragma acc parallel loop copy(fixed[1 : 2][2 : 3])
    for (int j = 1; j < 3; j++)
        fixed[j][4] = -j;
    CHECK(m[1][4] == -1 && m[2][4] == -2 && fixed[1] == m[1]);
    for (int j = 0; j < rows; j++)
        free(m[j]);
    free(m);
}

int main(void) {
    members();
    arrays_inside_structs();
    two_levels();
    attach_and_detach();
    pointers_to_pointers(opaque(7), opaque(9));
    return finish();
}
