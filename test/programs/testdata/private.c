/* private and firstprivate, on scalars, arrays, sections and structs. */
#include "check.h"
#include <stdlib.h>

static int out[BIG];
static int global_scratch = -1;

static void scalars(void) {
    int scratch = -1, seed = 40;
#pragma acc parallel loop private(scratch, global_scratch) firstprivate(seed)
    for (int i = 0; i < BIG; i++) {
        scratch = i;
        global_scratch = seed;
        out[i] = scratch + global_scratch;
    }
    CHECK_EACH(i, BIG, out[i] == i + 40);
    CHECK_EQ(scratch, -1);
    CHECK_EQ(global_scratch, -1);

#pragma acc serial firstprivate(seed)
    out[0] = ++seed;
#pragma acc parallel num_gangs(1)
    out[1] = seed += 2;
    CHECK(out[0] == 41 && out[1] == 42);
    CHECK_EQ(seed, 40);
}

static void a_loop_private_hides_the_regions_copy(void) {
    int x = 5;
#pragma acc parallel num_gangs(1) firstprivate(x)
    {
#pragma acc loop vector private(x)
        for (int i = 1; i < 100; i++) {
            x = i;
            out[i] = x;
        }
        out[0] = x;
    }
    CHECK_EACH(i, 100, out[i] == (i ? i : 5));
}

static void arrays(void) {
    int window[8] = {0}, table[4] = {1, 10, 100, 1000};
#pragma acc parallel loop gang vector private(window) firstprivate(table)
    for (int i = 0; i < BIG; i++) {
        for (int k = 0; k < 8; k++)
            window[k] = i + k;
        out[i] = window[i % 8] + table[i % 4];
    }
    CHECK_EACH(i, BIG, out[i] == i + i % 8 + table[i % 4]);
    CHECK_EACH(k, 8, window[k] == 0);

#pragma acc serial firstprivate(table)
    {
        table[2] += table[1];
        out[0] = table[2];
    }
    CHECK(out[0] == 110 && table[2] == 100);
}

static void shared_by_the_lanes_of_a_gang(void) {
    int row[100];
#pragma acc parallel loop gang private(row)
    for (int j = 0; j < BIG / 100; j++) {
#pragma acc loop vector
        for (int i = 0; i < 100; i++)
            row[i] = j * 100 + i;
#pragma acc loop vector
        for (int i = 0; i < 100; i++)
            out[j * 100 + i] = row[99 - i];
    }
    CHECK_EACH(c, BIG / 100 * 100, out[c] == c / 100 * 100 + 99 - c % 100);
}

static void sections(int n) {
    int *z = calloc(n + 2, sizeof *z);
#pragma acc parallel loop gang private(z[0 : n])
    for (int i = 0; i < BIG; i++) {
        for (int k = 0; k < n; k++)
            z[k] = i - k;
        out[i] = z[i % n];
    }
    CHECK_EACH(i, BIG, out[i] == i - i % n);
    CHECK_EACH(k, n, z[k] == 0);

    FILL(z, n + 2, k, k);
#pragma acc parallel num_gangs(3) firstprivate(z[2 : n])
    {
        z[2] += z[n + 1];
#pragma acc loop gang
        for (int i = 0; i < BIG; i++)
            out[i] = z[2];
    }
    CHECK_EACH(i, BIG, out[i] == n + 3);
    CHECK_EQ(z[2], 2);
    free(z);
}

static void structs_and_vlas(int n) {
    struct pair {
        int low, high[2];
    } scratch = {0, {0, 0}}, start = {1, {2, 3}};
    int line[n];
    line[0] = -1;
#pragma acc parallel loop private(scratch, line) firstprivate(start)
    for (int i = 0; i < BIG; i++) {
        scratch = start;
        scratch.high[i % 2] = i;
        line[i % n] = scratch.low + scratch.high[0] + scratch.high[1];
        out[i] = line[i % n];
    }
    CHECK_EACH(i, BIG, out[i] == i + (i % 2 ? 3 : 4));
    CHECK(scratch.low == 0 && line[0] == -1);
}

int main(void) {
    scalars();
    a_loop_private_hides_the_regions_copy();
    arrays();
    shared_by_the_lanes_of_a_gang();
    sections(opaque(11));
    structs_and_vlas(opaque(5));
    return finish();
}
