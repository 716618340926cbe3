/* Branchy: Collatz sequences, with unpredictable branches in a loop of unknown length. */
#include "bench.h"

static int size, *lengths;

static void follow(int n, int *restrict length) {
#pragma acc parallel loop copyout(length[0 : n])
#pragma omp parallel for schedule(dynamic, 1024)
    for (int i = 0; i < n; i++) {
        long value = i + 1;
        int steps = 0;
        while (value != 1) {
            if (value % 2 == 0)
                value /= 2;
            else
                value = 3 * value + 1;
            steps++;
        }
        length[i] = steps;
    }
}

static void setup(int tiny) {
    size = tiny ? 1003 : 120000;
    lengths = allocate(size * sizeof *lengths);
}

static void run(void) { follow(size, lengths); }

static double answer(void) {
    double sum = 0;
    for (int i = 0; i < size; i++)
        sum += lengths[i] * (1.0 + i % 251);
    return sum;
}
