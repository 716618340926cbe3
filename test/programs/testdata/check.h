/* Checks for the test programs. A failed check is reported and the program goes on. */
#ifndef CHECK_H
#define CHECK_H

#include <openacc.h>
#include <stdio.h>

/* Enough iterations for a loop to be shared among threads, and a prime, so that no chunk or vector
 * length divides it. */
#ifndef BIG
#define BIG 100003
#endif

/* Slow tools get a smaller BIG, and with it the second of two sizes. */
#define SIZED(full, small) (BIG < 100003 ? (small) : (full))

#define SEPARATE_MEMORY (acc_get_device_type() != acc_device_host)
/* GPUs refuse a region with long double or most of the C library, and OpenCL one that recurses. */
#define ON_CPU (acc_get_device_type() == acc_device_host || acc_get_device_type() == acc_device_discrete)
#define CAN_RECURSE (ON_CPU || acc_get_device_type() == acc_device_nvidia)

static int checks_run, checks_failed;

#define CHECK_THAT(holds, ...)                                                                     \
    do {                                                                                           \
        checks_run++;                                                                              \
        if (!(holds)) {                                                                            \
            checks_failed++;                                                                       \
            fprintf(stderr, "%s:%d: ", __FILE__, __LINE__);                                        \
            fprintf(stderr, __VA_ARGS__);                                                          \
            fputc('\n', stderr);                                                                   \
        }                                                                                          \
    } while (0)

#define CHECK(condition) CHECK_THAT(condition, "%s is false", #condition)

/* For integers. */
#define CHECK_EQ(got, want)                                                                        \
    do {                                                                                           \
        long long got_ = (got), want_ = (want);                                                    \
        CHECK_THAT(got_ == want_, "%s is %lld, not %lld", #got, got_, want_);                      \
    } while (0)

/* Checks a condition for each index from 0 to count - 1. */
#define CHECK_EACH(index, count, condition)                                                        \
    do {                                                                                           \
        int index = 0;                                                                             \
        while (index < (count) && (condition))                                                     \
            index++;                                                                               \
        CHECK_THAT(index == (count), "%s is false for %s = %d", #condition, #index, index);        \
    } while (0)

#define FILL(array, count, index, value)                                                           \
    for (int index = 0; index < (count); index++)                                                  \
    (array)[index] = (value)

/* Hides a value from the optimiser, so that it is known only at run time. */
static inline int opaque(int value) {
    volatile int hidden = value;
    return hidden;
}

/* The result of main. */
static inline int finish(void) {
    if (checks_failed == 0)
        printf("passed %d checks\n", checks_run);
    return checks_failed != 0;
}

#endif
