/* The peak rate of arithmetic: on every thread, independent chains of multiply-adds in the widest registers. */
#include "../bench.h"
#include <omp.h>

#if defined __AVX512F__
enum { LANES = 8, CHAINS = 24 };
#elif defined __AVX__
enum { LANES = 4, CHAINS = 12 };
#elif defined __aarch64__
enum { LANES = 2, CHAINS = 24 };
#else
enum { LANES = 2, CHAINS = 12 };
#endif
typedef double vector __attribute__((vector_size(LANES * sizeof(double))));

static int steps;
static double *starts, total;

static void setup(int tiny) {
    steps = tiny ? 100 : 5000000;
    starts = random_array(CHAINS * LANES);
    facts.flops = 2.0 * LANES * CHAINS * steps * omp_get_max_threads();
}

static void run(void) {
    double sum = 0;
#pragma omp parallel reduction(+ : sum)
    {
        vector chain[CHAINS];
        memcpy(chain, starts, sizeof chain);
        for (int step = 0; step < steps; step++)
#pragma GCC unroll 24
            for (int c = 0; c < CHAINS; c++)
                chain[c] = chain[c] * 0.999 + 0.25;
        for (int c = 0; c < CHAINS; c++)
            for (int lane = 0; lane < LANES; lane++)
                sum += chain[c][lane];
    }
    total += sum;
}

static double answer(void) { return total; }
