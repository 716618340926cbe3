/* Reductions on each construct and level, and across several. */
#include "check.h"

enum { ROWS = 401, COLUMNS = 307 };
static long row_totals[ROWS];
static long file_scope_total;

#define SUM(directive)                                                                             \
    do {                                                                                           \
        long sum = 5;                                                                              \
        _Pragma(directive) for (int i = 0; i < n; i++) sum += i;                                   \
        CHECK_EQ(sum, 5 + (long)n * (n - 1) / 2);                                                  \
    } while (0)

static void one_loop(int n) {
    SUM("acc parallel loop gang reduction(+:sum)");
    SUM("acc parallel loop worker reduction(+:sum)");
    SUM("acc parallel loop vector reduction(+:sum)");
    SUM("acc parallel loop gang worker vector num_gangs(5) reduction(+:sum)");
    SUM("acc parallel loop seq reduction(+:sum)");
    SUM("acc parallel loop auto copy(sum) reduction(+:sum)");
    SUM("acc serial loop reduction(+:sum)");
    SUM("acc serial reduction(+:sum)");
    SUM("acc kernels loop reduction(+:sum)");
}

static void across_levels(void) {
    long sum = 1;
#pragma acc parallel loop gang reduction(+ : sum)
    for (int k = 0; k < ROWS; k++) {
        sum += 1000;
#pragma acc loop worker reduction(+ : sum)
        for (int j = 0; j < 7; j++) {
            sum -= 10;
#pragma acc loop vector reduction(+ : sum)
            for (int i = 0; i < COLUMNS; i++)
                sum++;
        }
    }
    CHECK_EQ(sum, 1 + ROWS * (1000 + 7 * (COLUMNS - 10)));
}

static void inner_results_are_ready_after_the_loop(void) {
    long grand = 0;
#pragma acc parallel loop gang reduction(max : grand)
    for (int j = 0; j < ROWS; j++) {
        long total = j;
#pragma acc loop vector reduction(+ : total)
        for (int i = 0; i < COLUMNS; i++)
            total += j;
        int peak = -1;
#pragma acc loop worker reduction(max : peak)
        for (int i = 0; i < j; i++)
            peak = i > peak ? i : peak;
        row_totals[j] = total + peak;
        grand = total > grand ? total : grand;
    }
    CHECK_EACH(j, ROWS, row_totals[j] == j * (COLUMNS + 1) + j - 1);
    CHECK_EQ(grand, (ROWS - 1) * (COLUMNS + 1));
}

static void on_the_region(void) {
    long sum = 2;
#pragma acc parallel reduction(+ : sum)
    {
#pragma acc loop reduction(+ : sum)
        for (int i = 0; i < BIG; i++)
            sum += 1;
#pragma acc loop gang
        for (int i = 0; i < BIG; i++)
            sum += 2;
    }
    CHECK_EQ(sum, 2 + 3 * BIG);

#pragma acc parallel copy(sum)
    for (int pass = 0; pass < 3; pass++) {
#pragma acc loop gang reduction(+ : sum)
        for (int i = 0; i < BIG; i++)
            sum -= 1;
    }
    CHECK_EQ(sum, 2);
}

static void stays_on_the_device(void) {
    long sum = 0;
#pragma acc data copy(sum)
    for (int pass = 0; pass < 3; pass++) {
#pragma acc parallel loop reduction(+ : sum, file_scope_total)
        for (int i = 0; i < BIG; i++) {
            sum += 1;
            file_scope_total += 2;
        }
    }
    CHECK_EQ(sum, 3 * BIG);
    CHECK_EQ(file_scope_total, 6 * BIG);
}

static void accumulate(long *total, int amount) { *total += amount; }

static void through_its_address(void) {
    long sum = 0;
#pragma acc parallel loop reduction(+ : sum)
    for (int i = 0; i < BIG; i++)
        accumulate(&sum, 2);
    CHECK_EQ(sum, 2 * BIG);
}

int main(void) {
    one_loop(opaque(BIG));
    one_loop(opaque(2));
    one_loop(opaque(0));
    across_levels();
    inner_results_are_ready_after_the_loop();
    on_the_region();
    stays_on_the_device();
    through_its_address();
    return finish();
}
