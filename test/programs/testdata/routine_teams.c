// files: support/shapes.c
/* Routines in another file that a whole gang or worker calls, with structs, pointers and statics. */
#include "check.h"
#include "support/shapes.h"

enum { PLANES = 3, ROWS = PLANES * HEIGHT };
static const int primes[5] = {2, 3, 5, 7, 11};
static int in[ROWS][WIDTH], out[ROWS][WIDTH], line[BIG];

static void struct_results(int workers, int lanes) {
    calls = 0;
#pragma acc update device(calls)
#pragma acc parallel loop gang worker num_workers(workers) vector_length(lanes)
    for (int j = 0; j < ROWS; j++) {
        struct summary summary = summarize(in[j], WIDTH - j);
#pragma acc loop vector
        for (int i = 0; i < WIDTH; i++)
            out[j][i] = summary.total + 10000 * summary.largest + summary.end[-1];
    }
#pragma acc update self(calls)
    CHECK_EQ(calls, ROWS);
    for (int j = 0; j < ROWS; j++) {
        struct summary want = summarize(in[j], WIDTH - j);
        CHECK_EACH(i, WIDTH, out[j][i] == want.total + 10000 * want.largest + want.end[-1]);
    }
}

/* The pointers lead into an array of the gang's own. */
static void struct_arguments(int workers, int lanes) {
    struct filter filter = {{1, -2, 4}, 0.5};
#pragma acc parallel loop gang num_workers(workers) vector_length(lanes) firstprivate(filter)
    for (int j = 0; j < ROWS; j++) {
        int between[WIDTH];
        *smooth(between, in[j], filter) = j;
        smooth(out[j], between, filter);
    }
    for (int j = 0; j < ROWS; j++) {
        int between[WIDTH], want[WIDTH];
        *smooth(between, in[j], filter) = j;
        smooth(want, between, filter);
        CHECK_EACH(i, WIDTH, out[j][i] == want[i]);
    }
}

static void worker_routines(int workers, int lanes) {
    float weights[PLANES];
    long lasts[PLANES];
    char kinds[PLANES];
#pragma acc parallel loop gang num_workers(workers) vector_length(lanes)
    for (int k = 0; k < PLANES; k++) {
        long totals[HEIGHT];
        char kind;
        total_rows(HEIGHT, WIDTH, &in[k * HEIGHT], totals);
        weights[k] = weigh(&in[k * HEIGHT], &kind);
        lasts[k] = totals[HEIGHT - 1] - totals[0];
        kinds[k] = kind;
    }
    for (int k = 0; k < PLANES; k++) {
        char kind;
        CHECK(weights[k] == weigh(&in[k * HEIGHT], &kind) && kinds[k] == 'h');
        CHECK_EQ(lasts[k], summarize(in[k * HEIGHT + HEIGHT - 1], WIDTH).total - summarize(in[k * HEIGHT], WIDTH).total);
    }
}

#pragma acc routine gang
static long sum_all(const int *values, int count, int *negative) {
    if (count < 0)
        return *negative = 1;
    long total = 0;
#pragma acc loop gang reduction(+ : total)
    for (int i = 0; i < count; i++)
        total += values[i];
    return total;
}

static void gang_routines_without_num_gangs(void) {
    long total;
    int negative = 0;
#pragma acc parallel copy(total, negative)
    {
        add_primes(line, BIG);
        add_primes(line, 5);
        total = sum_all(line, 10, &negative) + sum_all(line, -1, &negative);
    }
    CHECK_EACH(i, BIG, line[i] == primes[i % 5] * (i < 5 ? 2 : 1));
    CHECK(total == 3 * 28 + 1 && negative);

#pragma acc kernels
    add_primes(line, 1);
#pragma acc serial
    add_primes(line, 1);
    CHECK_EQ(line[0], 8);
}

int main(void) {
    for (int j = 0; j < ROWS; j++)
        FILL(in[j], WIDTH, i, (j * 31 + i * 17) % 53);
    int shapes[][2] = {{0, 0}, {3, 32}, {1, 50}, {5, 7}};
    for (int s = 0; s < 4; s++) {
        struct_results(shapes[s][0], shapes[s][1]);
        struct_arguments(shapes[s][0], shapes[s][1]);
        worker_routines(shapes[s][0], shapes[s][1]);
    }
    gang_routines_without_num_gangs();
    return finish();
}
