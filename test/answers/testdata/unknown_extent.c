/* Data whose extent neither a clause nor the subscripts tell still reaches the device, and comes back. */
#include "expect.h"
#include <string.h>

struct matrix {
    int rows, *starts;
    double *values;
};

struct settings {
    double factor;
};

static struct settings *settings;
static int before[64], after[64];

static double row_sum(const struct matrix *m, int row) {
    double sum = 0;
    for (int k = m->starts[row]; k < m->starts[row + 1]; k++) sum += m->values[k];
    return sum * settings->factor;
}

static void scatter(int *to, const int *order) {
#pragma acc parallel loop
    for (int i = 0; i < 64; i++) to[order[i]] = i;
}

/* The memory that is copied for one region must not take in the copy that was made for the last. */
static void repeatedly(const int *order, size_t length) {
    int *to = calloc(length, sizeof *to);
    for (int round = 0; round < 40; round++) scatter(to, order);
    EXPECT(to[0] == 63);
}

static double *line;

static double next(int i) { return line[i + 1]; }

/* The region and its routine each need the same stretch of the heap, which the runtime is using meanwhile. */
static void twice(void) {
    line = calloc(101, sizeof *line);
    for (int round = 1; round <= 20; round++) {
        double *sums = malloc(100 * sizeof *sums);
        line[100] = round;
#pragma acc parallel loop
        for (int i = 0; i < 100; i++) sums[i] = line[i] + next(i);
        EXPECT(sums[99] == round);
        free(sums);
    }
}

int main(void) {
    int order[64], starts[3] = {0, 1, 3};
    for (int i = 0; i < 64; i++) order[i] = 63 - i;
    /* Whichever comes second may start where the present one ends. */
#pragma acc data copyin(before)
    scatter(after, order);
#pragma acc data copyin(after)
    scatter(before, order);
    EXPECT(before[0] == 63 && after[0] == 63);

    char *text = strdup("hello"), *copy = calloc(8, 1);
#pragma acc serial
    memcpy(copy, text, 6);
    EXPECT(strcmp(copy, "hello") == 0);

    twice();
    repeatedly(order, 64);
    repeatedly(order, 1 << 18);

    double sums[2], *values = malloc(3 * sizeof *values);
    struct matrix m = {2, starts, values};
    for (int k = 0; k < 3; k++) values[k] = k + 1;
    settings = &(struct settings){10};
#pragma acc parallel loop
    for (int row = 0; row < 2; row++) sums[row] = row_sum(&m, row);
    EXPECT(sums[0] == 10 && sums[1] == 50);
#pragma acc parallel loop
    for (int row = 0; row < m.rows; row++) m.values[m.starts[row]] = 0;
    EXPECT(values[0] == 0 && values[1] == 0 && values[2] == 3 && m.values == values);
}
