// devices: host discrete
/* Gang loops really run on ACC_NUM_CORES threads, and sequential ones on one. */
#include "check.h"
#include <pthread.h>
#include <stdlib.h>

enum { COUNT = 4 * BIG, ATTEMPTS = 500 };
static pthread_t runner[COUNT];

static int count_runners(void) {
    pthread_t seen[16];
    int count = 0;
    for (int i = 0; i < COUNT && count < 16; i++) {
        int known = 0;
        while (known < count && !pthread_equal(seen[known], runner[i]))
            known++;
        if (known == count)
            seen[count++] = runner[i];
    }
    return count;
}

static void combined(void) {
#pragma acc parallel loop copyout(runner)
    for (int i = 0; i < COUNT; i++)
        runner[i] = pthread_self();
}

static void collapsed_with_a_short_outer_loop(void) {
#pragma acc parallel loop collapse(2) copyout(runner)
    for (int j = 0; j < 1; j++)
        for (int i = 0; i < COUNT; i++)
            runner[i] = pthread_self();
}

static void independent_in_kernels(void) {
#pragma acc kernels loop independent copyout(runner)
    for (int i = 0; i < COUNT; i++)
        runner[i] = pthread_self();
}

#pragma acc routine gang
static void orphaned_loop(pthread_t *out) {
#pragma acc loop gang
    for (int i = 0; i < COUNT; i++)
        out[i] = pthread_self();
}

static void gang_routine(void) {
#pragma acc parallel num_gangs(12) copyout(runner)
    orphaned_loop(runner);
}

static void serial(void) {
#pragma acc serial loop gang copyout(runner)
    for (int i = 0; i < COUNT; i++)
        runner[i] = pthread_self();
}

/* On a busy machine one thread may take another's share, so look at several runs. */
static int most_runners(void (*region)(void), int expected) {
    int most = 0;
    for (int attempt = 0; attempt < ATTEMPTS && most < expected; attempt++) {
        region();
        int runners = count_runners();
        most = runners > most ? runners : most;
    }
    return most;
}

int main(void) {
    const char *setting = getenv("ACC_NUM_CORES");
    if (!setting) {
        fputs("set ACC_NUM_CORES to the number of threads to expect\n", stderr);
        return 1;
    }
    int cores = atoi(setting);
    CHECK_EQ(most_runners(combined, cores), cores);
    CHECK_EQ(most_runners(collapsed_with_a_short_outer_loop, cores), cores);
    CHECK_EQ(most_runners(independent_in_kernels, cores), cores);
    CHECK_EQ(most_runners(gang_routine, cores), cores);
    CHECK_EQ(most_runners(serial, 1), 1);
    return finish();
}
