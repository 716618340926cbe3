/* Private storage larger than any thread's stack. */
#include "check.h"
#include <stdlib.h>

enum { LENGTH = SIZED(3 << 20, 3 << 11), TASKS = 4, STRIDE = 512 };
static double scratch[LENGTH];
static double totals[TASKS];

#define USE(array, task)                                                                           \
    do {                                                                                           \
        for (int k = 0; k < LENGTH; k += STRIDE)                                                   \
            array[k] = task + 1;                                                                   \
        totals[task] = 0;                                                                          \
        for (int k = LENGTH - STRIDE; k >= 0; k -= STRIDE)                                         \
            totals[task] += array[k];                                                              \
    } while (0)

#define CHECK_TOTALS()                                                                             \
    do {                                                                                           \
        CHECK_EACH(t, TASKS, totals[t] == (t + 1) * (LENGTH / STRIDE));                            \
        FILL(totals, TASKS, t, 0);                                                                 \
    } while (0)

int main(void) {
#pragma acc parallel loop gang private(scratch)
    for (int task = 0; task < TASKS; task++)
        USE(scratch, task);
    CHECK_TOTALS();
    CHECK(scratch[0] == 0);

#pragma acc parallel loop gang
    for (int task = 0; task < TASKS; task++) {
        double local[LENGTH];
        USE(local, task);
    }
    CHECK_TOTALS();

    int n = opaque(LENGTH);
    double *heap = calloc(n, sizeof *heap);
#pragma acc parallel loop gang private(heap[0 : n])
    for (int task = 0; task < TASKS; task++)
        USE(heap, task);
    CHECK_TOTALS();
    free(heap);

    scratch[LENGTH - 1] = 9;
#pragma acc parallel num_gangs(2) firstprivate(scratch)
    {
        scratch[LENGTH - 1]++;
#pragma acc loop gang
        for (int task = 0; task < TASKS; task++)
            totals[task] = scratch[LENGTH - 1];
    }
    CHECK_EACH(t, TASKS, totals[t] == 10);

#pragma acc parallel loop reduction(+ : scratch)
    for (int i = 0; i < LENGTH; i += STRIDE)
        scratch[LENGTH - 1 - i] += 1;
    CHECK(scratch[LENGTH - 1] == 10 && scratch[STRIDE - 1] == 1 && scratch[0] == 0);
    return finish();
}
