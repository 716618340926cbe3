/* The main program of every kernel. It prints the best time of a few runs, in seconds, a number that
 * sums up the answer, and the facts. With the argument "tiny" the problem is just large enough to check. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* What setup may declare about one run. */
static struct {
    double tolerance; /* the relative difference allowed between answers */
    double bytes;     /* the least that a memory-bound kernel must read and write */
    double flops;     /* the double-precision operations of a dense kernel */
    double regions;   /* how many a probe enters */
} facts = {.tolerance = 1e-10};

static void setup(int tiny);
static void run(void);
static double answer(void);

static inline void *allocate(size_t bytes) {
    void *memory = calloc(1, bytes);
    if (!memory) {
        perror("allocating a kernel's data");
        exit(1);
    }
    return memory;
}

/* Between 0 and 1, and the same sequence in every build. */
static inline double uniform(void) {
    static unsigned long long state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (double)(state >> 11) * 0x1p-53;
}

static inline double *random_array(size_t count) {
    double *values = allocate(count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = uniform();
    return values;
}

static inline float *random_floats(size_t count) {
    float *values = allocate(count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)uniform();
    return values;
}

/* The weights make a misplaced element count, and the magnitudes keep errors from cancelling. */
static inline double weighed(double value, size_t i) { return (fabs(value) + value / 2) * (double)(1 + i % 251); }

static inline double checksum(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += weighed(values[i], i);
    return sum;
}

static inline double checksum_floats(const float *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += weighed(values[i], i);
    return sum;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

int main(int argc, char **argv) {
    setup(argc > 1 && strcmp(argv[1], "tiny") == 0);
    run(); /* starts the threads and touches the pages */
    double best = 1e9; /* -ffast-math has no infinity */
    for (int attempt = 0; attempt < 3; attempt++) {
        double start = now();
        run();
        best = fmin(best, now() - start);
    }
    printf("%.9f %.17g %g %.0f %.0f %.0f\n", best, answer(), facts.tolerance, facts.bytes, facts.flops, facts.regions);
    return 0;
}
