/* A matrix in compressed rows of uneven length, times a vector. */
#include "bench.h"

enum { SHORTEST = 8, LONGEST = 120, BAND = 4096, WARP = 32, ROWS_PER_BLOCK = 8 };

static struct array starts, columns, values, x, y;
static int rows, entries;
static void *kernel;

static struct array setup(int tiny) {
    rows = tiny ? 203 : 1 << 20;
    int *start = allocate((rows + 1) * sizeof *start);
    start[0] = 0;
    for (int row = 0; row < rows; row++)
        start[row + 1] = start[row] + SHORTEST + (int)(uniform() * (LONGEST - SHORTEST));
    entries = start[rows];
    int *column = allocate(entries * sizeof *column);
    for (int row = 0; row < rows; row++)
        for (int at = start[row]; at < start[row + 1]; at++)
            column[at] = (row + (int)(uniform() * BAND)) % rows;
    starts = share(start, (rows + 1) * sizeof *start), columns = share(column, entries * sizeof *column);
    values = random_array(entries), x = random_array(rows), y = random_array(rows);
    kernel = cuda_kernel("sparse");
    return y;
}

static void multiply(int rows, const int *restrict start, const int *restrict column,
                     const double *restrict value, const double *restrict x, double *restrict y) {
#pragma acc parallel loop present(start[0 : rows + 1], column[0 : entries], value[0 : entries], x[0 : rows], y[0 : rows])
    for (int row = 0; row < rows; row++) {
        double sum = 0;
#pragma acc loop reduction(+ : sum)
        for (int at = start[row]; at < start[row + 1]; at++)
            sum += value[at] * x[column[at]];
        y[row] = sum;
    }
}

static void run_openacc(void) { multiply(rows, starts.host, columns.host, values.host, x.host, y.host); }

static void run_twin(void) {
    struct {
        void *start, *column, *value, *x, *y;
        int rows;
    } argument = {starts.twin, columns.twin, values.twin, x.twin, y.twin, rows};
    cuda_launch(kernel, (struct extent){blocks(rows, ROWS_PER_BLOCK), 1}, (struct extent){WARP, ROWS_PER_BLOCK},
                &argument);
    cuda_wait();
}

static double traffic(void) { return (double)starts.bytes + columns.bytes + values.bytes + x.bytes + y.bytes; }

const struct benchmark sparse = {"sparse", setup, run_openacc, run_twin, traffic};
