/* Histograms: counting into a few bins, with atomics in OpenACC and an array reduction in OpenMP. */
#include "bench.h"

enum { BINS = 256 };
static int size, counts[BINS];
static unsigned char *pixels;

static void count(int n, const unsigned char *in, int *restrict bins) {
#pragma acc parallel loop copyin(in[0 : n]) copy(bins[0 : BINS])
#pragma omp parallel for reduction(+ : bins[0 : BINS])
    for (int i = 0; i < n; i++) {
#pragma acc atomic update
        bins[in[i]]++;
    }
}

static void setup(int tiny) {
    size = tiny ? 1003 : 20000003;
    pixels = allocate(size);
    for (int i = 0; i < size; i++)
        pixels[i] = (unsigned char)((uniform() + uniform()) * BINS / 2);
}

static void run(void) { count(size, pixels, counts); }

static double answer(void) {
    double sum = 0;
    for (int bin = 0; bin < BINS; bin++)
        sum += (bin + 1.0) * counts[bin];
    return sum;
}
