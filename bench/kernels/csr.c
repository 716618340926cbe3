/* Sparse: a banded matrix in compressed rows of uneven length, times a vector. */
#include "bench.h"

enum { LONGEST_ROW = 24, BAND = 2000 };
static int rows, entries, *starts, *columns;
static double *values, *x, *y;

static void apply(int n, const int *start, const int *column, const double *value, const double *in,
                  double *restrict out) {
#pragma acc parallel loop gang worker num_workers(4) vector_length(32)                              \
    present(start[0 : n + 1], column[0 : entries], value[0 : entries], in[0 : n], out[0 : n])
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        double sum = 0;
#pragma acc loop vector reduction(+ : sum)
        for (int k = start[i]; k < start[i + 1]; k++)
            sum += value[k] * in[column[k]];
        out[i] = sum / 7;
    }
}

static void setup(int tiny) {
    rows = tiny ? 203 : 700001;
    starts = allocate((rows + 1) * sizeof *starts);
    columns = allocate(rows * LONGEST_ROW * sizeof *columns);
    for (int i = 0; i < rows; i++) {
        for (int left = 4 + (int)(uniform() * (LONGEST_ROW - 4)); left > 0; left--)
            columns[entries++] = (i + (int)(uniform() * BAND)) % rows;
        starts[i + 1] = entries;
    }
    values = random_array(entries), x = random_array(rows), y = random_array(rows);
    facts.bytes = 2 * (12.0 * entries + 20.0 * rows);
}

static void run(void) {
#pragma acc data copyin(starts[0 : rows + 1], columns[0 : entries], values[0 : entries])           \
    copy(x[0 : rows]) create(y[0 : rows])
    {
        apply(rows, starts, columns, values, x, y);
        apply(rows, starts, columns, values, y, x);
    }
}

static double answer(void) { return checksum(x, rows); }
