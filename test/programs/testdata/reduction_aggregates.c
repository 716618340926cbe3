/* Reductions on arrays, sections, elements and structs. */
#include "check.h"
#include <stdlib.h>

enum { ROWS = SIZED(400, 20) };

/* How many of 0 to BIG - 1 leave this remainder. */
static int share(int remainder, int divisor) { return (BIG - remainder + divisor - 1) / divisor; }

static void arrays(void) {
    int bins[10];
    double peaks[2][3] = {{-9, -9, -9}, {-9, -9, 7}};
    FILL(bins, 10, b, b);
#pragma acc parallel loop reduction(+ : bins) reduction(max : peaks)
    for (int i = 0; i < BIG; i++) {
        bins[i % 10]++;
        double value = -1 - i % 6;
        if (value > peaks[i % 6 / 3][i % 3])
            peaks[i % 6 / 3][i % 3] = value;
    }
    CHECK_EACH(b, 10, bins[b] == b + share(b, 10));
    CHECK_EACH(p, 6, peaks[p / 3][p % 3] == (p == 5 ? 7 : -1 - p));
}

static void sections(int n) {
    long *bins = calloc(n + 4, sizeof *bins);
    unsigned masks[8] = {1, 1, 1, 1, 1, 1, 1, 1};
#pragma acc parallel loop reduction(+ : bins[2 : n]) reduction(| : masks[4 : 3])
    for (int i = 0; i < BIG; i++) {
        bins[2 + i % n] += 2;
        masks[4 + i % 3] |= 2u << i / (BIG / 2 - 1);
    }
    CHECK_EACH(b, n + 4, bins[b] == (b < 2 || b >= n + 2 ? 0 : 2 * share(b - 2, n)));
    CHECK_EACH(m, 8, masks[m] == (m >= 4 && m < 7 ? 15u : 1u));

    int vla[n];
    FILL(vla, n, b, 1);
#pragma acc kernels loop reduction(+ : vla)
    for (int i = 0; i < BIG; i++)
        vla[i % n]++;
    CHECK_EACH(b, n, vla[b] == 1 + share(b, n));
    free(bins);
}

static void elements(int which) {
    long totals[4] = {1, 2, 3, 4};
#pragma acc parallel loop reduction(+ : totals[which])
    for (int i = 0; i < BIG; i++)
        totals[which] += 2;
    CHECK_EACH(t, 4, totals[t] == t + 1 + (t == which ? 2 * BIG : 0));

    static int rows[ROWS];
#pragma acc parallel loop gang
    for (int j = 0; j < ROWS; j++) {
#pragma acc loop vector reduction(+ : rows[j])
        for (int i = 0; i < 300; i++)
            rows[j] += j;
    }
    CHECK_EACH(j, ROWS, rows[j] == 300 * j);
}

static void structs(void) {
    struct moments {
        int count;
        double sum;
        float by_parity[2];
    } m = {1, 0.5, {0, 0}};
    struct box {
        short x;
        double y;
    } corners[2] = {{999, 999}, {999, -5}};
#pragma acc parallel loop reduction(+ : m) reduction(min : corners)
    for (int i = 0; i < BIG; i++) {
        m.count++;
        m.sum += i;
        m.by_parity[i % 2] += 1;
        struct box *corner = &corners[i % 2];
        if (10 + i % 100 < corner->x)
            corner->x = 10 + i % 100;
        if (i + 3 < corner->y)
            corner->y = i + 3;
    }
    CHECK_EQ(m.count, BIG + 1);
    CHECK(m.sum == 0.5 + (double)BIG * (BIG - 1) / 2);
    CHECK(m.by_parity[0] == share(0, 2) && m.by_parity[1] == share(1, 2));
    CHECK(corners[0].x == 10 && corners[0].y == 3 && corners[1].x == 11 && corners[1].y == -5);
}

static void at_inner_levels(void) {
    static int out[ROWS][3];
    int whole[3] = {0, 0, 0};
#pragma acc parallel loop gang reduction(+ : whole)
    for (int j = 0; j < ROWS; j++) {
        int local[3] = {j, j, j};
#pragma acc loop worker vector reduction(+ : local, whole)
        for (int i = 0; i < 300; i++) {
            local[i % 3] += i % 3;
            whole[i % 3]++;
        }
        for (int k = 0; k < 3; k++)
            out[j][k] = local[k];
    }
    CHECK_EACH(c, 3 * ROWS, out[c / 3][c % 3] == c / 3 + 100 * (c % 3));
    CHECK_EACH(k, 3, whole[k] == 100 * ROWS);

#pragma acc parallel num_gangs(4) reduction(* : whole[0 : 2])
    whole[1] *= 2;
    CHECK(whole[0] == 100 * ROWS && whole[1] == 1600 * ROWS);
}

int main(void) {
    arrays();
    sections(opaque(13));
    elements(opaque(2));
    structs();
    at_inner_levels();
    return finish();
}
