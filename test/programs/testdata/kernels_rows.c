/* kernels over tables of pointers: parallel when the rows turn out to be apart, and right when not. */
#include "check.h"
#include <stdlib.h>
#include <string.h>

enum { ROWS = SIZED(300, 30), COLUMNS = SIZED(400, 40), CELLS = ROWS * COLUMNS };
static unsigned pool[2 * CELLS], want[2 * CELLS];

#define SWEEP                                                                                      \
    for (int i = 1; i < rows; i++)                                                                 \
        for (int j = 0; j < columns; j++)                                                          \
            to[i][j] = to[i][j] * 3 + from[i - 1][j] + weights[j];

static void serial(int rows, int columns, unsigned **to, unsigned **from, const unsigned *weights) { SWEEP }

/* The rows may be anywhere, so this runs on the program's own memory. */
static void parallel(int rows, int columns, unsigned **to, unsigned **from, const unsigned *weights) {
#pragma acc kernels self
    SWEEP
}

static void on_device(int rows, int columns, unsigned **to, unsigned **from, const unsigned *weights) {
#pragma acc kernels deviceptr(to, from, weights)
    SWEEP
}

/* Copies a table to the device, with its rows in the device's copy of the pool. */
static unsigned **moved(unsigned **table) {
    unsigned *rows[ROWS], **copy = acc_malloc(sizeof rows);
    FILL(rows, ROWS, i, acc_deviceptr(table[i]));
    acc_memcpy_to_device(copy, rows, sizeof rows);
    return copy;
}

/* Row i of each table starts at its offset plus a multiple of its stride. */
static void compare(int to_offset, int to_stride, int from_offset, int from_stride, int shuffle, int weights) {
    unsigned *to[ROWS], *from[ROWS];
    FILL(to, ROWS, i, pool + to_offset + i * shuffle % ROWS * to_stride);
    FILL(from, ROWS, i, pool + from_offset + i * from_stride);
    FILL(pool, 2 * CELLS, k, k);
    serial(ROWS, COLUMNS, to, from, pool + weights);
    memcpy(want, pool, sizeof pool);
    FILL(pool, 2 * CELLS, k, k);
    parallel(ROWS, COLUMNS, to, from, pool + weights);
    CHECK_EACH(k, 2 * CELLS, pool[k] == want[k]);

    FILL(pool, 2 * CELLS, k, k);
#pragma acc data copy(pool)
    {
        unsigned **moved_to = moved(to), **moved_from = moved(from);
        on_device(ROWS, COLUMNS, moved_to, moved_from, acc_deviceptr(pool + weights));
        acc_free(moved_to);
        acc_free(moved_from);
    }
    CHECK_EACH(k, 2 * CELLS, pool[k] == want[k]);
}

int main(void) {
    compare(0, COLUMNS, CELLS, COLUMNS, 1, CELLS);             /* apart */
    compare(0, 2 * COLUMNS, COLUMNS, 2 * COLUMNS, 7, COLUMNS); /* interleaved and out of order */
    compare(0, COLUMNS, 0, COLUMNS, 1, CELLS);                 /* the same rows */
    compare(0, COLUMNS - 1, CELLS, COLUMNS, 1, CELLS);         /* rows that touch */
    compare(0, COLUMNS, CELLS, COLUMNS, 2, CELLS);             /* each row twice */
    compare(0, COLUMNS, CELLS, COLUMNS, 1, ROWS / 3 * COLUMNS);     /* the weights are a row */
    parallel(BIG, 0, NULL, NULL, NULL);
    on_device(SIZED(1000, 10), 0, NULL, NULL, NULL);
    return finish();
}
