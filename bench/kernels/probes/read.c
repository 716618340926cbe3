/* The bandwidth of memory when it is only read. Integer sums need no reassociation to keep up. */
#include "../bench.h"

static long size, *words, total;

static void setup(int tiny) {
    size = tiny ? 1003 : 6000000;
    words = allocate(4 * size * sizeof *words);
    for (long i = 0; i < 4 * size; i++)
        words[i] = i % 7;
    facts.bytes = 4.0 * size * sizeof *words;
}

static void run(void) {
    long n = size, sum = 0;
    const long *a = words;
#pragma omp parallel for reduction(+ : sum)
    for (long i = 0; i < n; i++)
        sum += a[i] + a[n + i] + a[2 * n + i] + a[3 * n + i];
    total += sum;
}

static double answer(void) { return (double)total; }
