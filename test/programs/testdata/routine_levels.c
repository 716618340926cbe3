/* Routines at every level, called from regions and from the host. */
#include "check.h"
#include <math.h>

enum { PLANES = 29, ROWS = 31, COLUMNS = 127, CELLS = PLANES * ROWS * COLUMNS };
static int cells[CELLS];

#pragma acc routine(sqrt) seq

#pragma acc routine seq
static int next(int x) { return x + (int)sqrt(1.0); }

#pragma acc routine vector
static void bump_row(int *row) {
#pragma acc loop vector
    for (int i = 0; i < COLUMNS; i++)
        row[i] = next(row[i]);
}

static void bump_plane(int *plane);
#pragma acc routine(bump_plane) worker

#pragma acc routine gang
static void bump_all(int *all) {
#pragma acc loop gang
    for (int k = 0; k < PLANES; k++)
        bump_plane(all + k * ROWS * COLUMNS);
}

static void bump_plane(int *plane) {
#pragma acc loop worker
    for (int j = 0; j < ROWS; j++)
        bump_row(plane + j * COLUMNS);
}

#pragma acc routine gang
static void bump_by_implied_gangs(int *all) {
#pragma acc loop
    for (int c = 0; c < CELLS; c++)
        all[c]++;
}

#pragma acc routine gang(dim : 2)
static void bump_in_two_dimensions(int *all) {
#pragma acc loop gang(dim : 2)
    for (int k = 0; k < PLANES; k++) {
#pragma acc loop gang(dim : 1)
        for (int j = 0; j < ROWS; j++)
            bump_row(all + (k * ROWS + j) * COLUMNS);
    }
}

#pragma acc routine vector
static int row_total(const int *row) {
    int total = 0;
#pragma acc loop vector reduction(+ : total)
    for (int i = 0; i < COLUMNS; i++)
        total += row[i];
    return total;
}

static void each_level(void) {
#pragma acc parallel loop gang worker
    for (int r = 0; r < PLANES * ROWS; r++)
        bump_row(&cells[r * COLUMNS]);
    CHECK_EACH(c, CELLS, cells[c] == 1);

#pragma acc parallel loop
    for (int k = 0; k < PLANES; k++)
        bump_plane(&cells[k * ROWS * COLUMNS]);
    CHECK_EACH(c, CELLS, cells[c] == 2);

#pragma acc parallel
    bump_all(cells);
    CHECK_EACH(c, CELLS, cells[c] == 3);

#pragma acc parallel num_gangs(5)
    bump_all(cells);
    CHECK_EACH(c, CELLS, cells[c] == 4);

#pragma acc parallel num_gangs(5)
    bump_by_implied_gangs(cells);
    CHECK_EACH(c, CELLS, cells[c] == 5);

#pragma acc parallel num_gangs(2, 3)
    bump_in_two_dimensions(cells);
    CHECK_EACH(c, CELLS, cells[c] == 6);

#pragma acc serial
    bump_all(cells);
    CHECK_EACH(c, CELLS, cells[c] == 7);

    bump_all(cells);
    CHECK_EACH(c, CELLS, cells[c] == 8);
}

static void results(void) {
    long total = 0;
    FILL(cells, CELLS, c, c / COLUMNS);
#pragma acc parallel loop gang reduction(+ : total)
    for (int r = 0; r < PLANES * ROWS; r++)
        total += row_total(&cells[r * COLUMNS]) == r * COLUMNS;
    CHECK_EQ(total, PLANES * ROWS);
    CHECK_EQ(row_total(&cells[COLUMNS]), COLUMNS);
}

int main(void) {
    each_level();
    results();
    return finish();
}
