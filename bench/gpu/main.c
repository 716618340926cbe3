/* Times OpenACC on an NVIDIA GPU beside hand-written CUDA, and fails unless their answers agree.
 *
 *     gangcc -O2 *.c -o bench && ./bench twins.cu [--check]
 *
 * With --check the problems are tiny, and nothing is timed. */
#include <err.h>
#include <math.h>
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bench.h"

enum { ROUNDS = 15, RUNS_PER_ROUND = 10 };

/* The least shares of a twin's speed, and for triad of the copy bandwidth, that are good enough. */
static const double twin_goal = 0.95, bandwidth_goal = 0.90;

static const struct benchmark *const benchmarks[] = {&copy,   &triad,  &dot,    &stencil,
                                                     &matmul, &sparse, &launch, &launch_async};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double seconds_per_run(void (*run)(void)) {
    double start = now();
    for (int done = 0; done < RUNS_PER_ROUND; done++)
        run();
    return (now() - start) / RUNS_PER_ROUND;
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double median(double times[ROUNDS]) {
    qsort(times, ROUNDS, sizeof *times, ascending);
    return times[ROUNDS / 2];
}

/* Runs each version once, which also warms it up. Two versions that did nothing would agree, so the
 * answer must also have changed. */
static int answers_agree(const struct benchmark *benchmark, struct array answer) {
    double *before = memcpy(allocate(answer.bytes), answer.host, answer.bytes), *twin = allocate(answer.bytes);
    benchmark->openacc();
    benchmark->twin();
    if (answer.on_host) {
        memcpy(twin, answer.twin, answer.bytes);
    } else {
        acc_update_self(answer.host, answer.bytes);
        cuda_download(twin, answer.twin, answer.bytes);
    }
    const double *got = answer.host;
    int agree = memcmp(before, twin, answer.bytes) != 0;
    if (!agree)
        warnx("%s: the twin changed nothing", benchmark->name);
    for (size_t i = 0; agree && i < answer.bytes / sizeof *got; i++) {
        agree = isfinite(twin[i]) && fabs(got[i] - twin[i]) <= 1e-10 * fabs(twin[i]);
        if (!agree)
            warnx("%s: element %zu is %.17g, but the twin has %.17g", benchmark->name, i, got[i], twin[i]);
    }
    free(before);
    free(twin);
    return agree;
}

static const char *remark(double share, double goal) { return share < goal ? "  below the goal" : ""; }

/* The versions take turns, so that both meet the same clocks. Gives OpenACC's bytes per second, or 0. */
static double print_times(const struct benchmark *benchmark) {
    double openacc_times[ROUNDS], twin_times[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        openacc_times[round] = seconds_per_run(benchmark->openacc);
        twin_times[round] = seconds_per_run(benchmark->twin);
    }
    double openacc = median(openacc_times), twin = median(twin_times);
    double rate = benchmark->traffic ? benchmark->traffic() / openacc : 0;
    char shown[32] = "";
    if (rate > 0)
        snprintf(shown, sizeof shown, "%.0f", rate * 1e-9);
    printf("%-13s %12.1f %10.1f %12s %9.3fx%s\n", benchmark->name, openacc * 1e6, twin * 1e6, shown, twin / openacc,
           remark(twin / openacc, twin_goal));
    return rate;
}

static struct array source, target;

static void copy_on_device(void) {
    cuda_copy(target.twin, source.twin, source.bytes);
    cuda_wait();
}

/* Bytes read and written per second by the driver's own copy. */
static double copy_bandwidth(size_t count) {
    source = random_array(count), target = random_array(count);
    double times[ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        times[round] = seconds_per_run(copy_on_device);
    release_arrays();
    return 2.0 * source.bytes / median(times);
}

int main(int argc, char **argv) {
    int check = argc == 3 && strcmp(argv[2], "--check") == 0;
    if (argc != 2 && !check)
        errx(2, "usage: %s TWINS.cu [--check]", argv[0]);
    acc_set_device_type(acc_device_nvidia);
    acc_init(acc_device_nvidia);
    int number = acc_get_device_num(acc_device_nvidia), failed = 0;
    cuda_start(argv[1], number);
    printf("%s\n", acc_get_property_string(number, acc_device_nvidia, acc_property_name));
    if (!check)
        printf("%-13s %12s %10s %12s %10s\n", "kernel", "OpenACC (us)", "CUDA (us)", "OpenACC GB/s", "speed");
    double triad_rate = 0;
    size_t triad_count = 0;
    for (size_t i = 0; i < sizeof benchmarks / sizeof *benchmarks; i++) {
        const struct benchmark *benchmark = benchmarks[i];
        struct array answer = benchmark->setup(check);
        int agree = answers_agree(benchmark, answer);
        failed |= !agree;
        if (check || !agree) {
            printf("%-13s %s\n", benchmark->name, agree ? "answers agree" : "ANSWERS DIFFER");
        } else {
            double rate = print_times(benchmark);
            if (benchmark == &triad)
                triad_rate = rate, triad_count = answer.bytes / sizeof(double);
        }
        fflush(stdout);
        release_arrays();
    }
    if (triad_count > 0) {
        double bandwidth = copy_bandwidth(triad_count), share = triad_rate / bandwidth;
        printf("triad reaches %.1f%% of the device-to-device copy's %.0f GB/s%s\n", 100 * share, bandwidth * 1e-9,
               remark(share, bandwidth_goal));
    }
    return failed;
}
