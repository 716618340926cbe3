/* Prints "nanoseconds unit" for the runtime's hot paths. */
#include <stdio.h>
#include <time.h>

#include "sites.h"

enum { MILLION = 1000000 };

static double nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

#define TIME(unit, count, statement)                                                               \
    do {                                                                                           \
        double start = nanoseconds();                                                              \
        for (int i = 0; i < (count); i++)                                                          \
            statement;                                                                             \
        printf("%.1f %s\n", (nanoseconds() - start) / (count), unit);                              \
    } while (0)

TEST(time_hot_paths, "")
{
    static double a[MILLION];
    static int order[MILLION];
    struct directive *k = increment(0, 0), *d = directive(GW_DATA);
    pass_address(k, SECTION(k, GW_COPY, a, 0, 1));
    SECTION(d, GW_COPY, a, 0, 1);
    TIME("ns/host-region", 20 * MILLION, __gangway_compute(&k->site, k->words));
    TIME("ns/host-data", 20 * MILLION, end(begin(d)));

    acc_set_device_type(acc_device_discrete);
    TIME("ns/discrete-region", MILLION, __gangway_compute(&k->site, k->words));
    seed_random(1);
    for (int i = 0; i < MILLION; i++) {
        int j = random_below(i + 1);
        order[i] = order[j];
        order[j] = i;
    }
    TIME("ns/map", MILLION, acc_copyin(&a[order[i]], sizeof *a));
    TIME("ns/look-up", 2 * MILLION, CHECK(acc_is_present(&a[random_below(MILLION)], sizeof *a)));
    TIME("ns/unmap", MILLION, acc_delete(&a[order[i]], sizeof *a));
}
