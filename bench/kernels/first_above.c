/* Serial-looking: the first sample of each trace that is above a level, found by a loop that ends in break. */
#include "bench.h"

static int traces, samples;
static float *signal;
static double *arrivals;

static void pick(int count, int length, const float *restrict trace, float level, double *restrict arrival) {
#pragma acc parallel loop present(trace[0 : count * length], arrival[0 : count])
#pragma omp parallel for
    for (int t = 0; t < count; t++) {
        int s;
        for (s = 0; s < length; s++)
            if (fabsf(trace[t * length + s]) > level)
                break;
        arrival[t] += s;
    }
}

static void setup(int tiny) {
    traces = tiny ? 13 : 2000, samples = tiny ? 101 : 1000;
    signal = random_floats(traces * samples), arrivals = random_array(traces);
}

static void run(void) {
#pragma acc data copyin(signal[0 : traces * samples]) copy(arrivals[0 : traces])
    for (int step = 1; step <= 60; step++)
        pick(traces, samples, signal, 1 - 0.0002f * step, arrivals);
}

static double answer(void) { return checksum(arrivals, traces); }
