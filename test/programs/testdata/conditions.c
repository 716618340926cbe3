/* if and self choose between the device and the host's own data. */
#include "check.h"
#include <openacc.h>

static int a[BIG];

/* Runs a loop while the host and the device hold different values, to see which one it changes. */
#define RUNS_ON_DEVICE(directive, expected)                                                        \
    do {                                                                                           \
        int remote = 0;                                                                            \
        FILL(a, BIG, i, 0);                                                                        \
        _Pragma("acc data copyin(a)") {                                                            \
            _Pragma(directive) for (int i = 0; i < BIG; i++) {                                     \
                a[i]++;                                                                            \
                remote |= !acc_on_device(acc_device_host);                                         \
            }                                                                                      \
        }                                                                                          \
        int away = SEPARATE_MEMORY && (expected);                                                  \
        CHECK_EQ(remote, away);                                                                    \
        CHECK_EACH(i, BIG, a[i] == !away);                                                         \
    } while (0)

static void compute(int yes) {
    double fraction = yes ? 0.25 : 0;
    long long high_bits = (long long)yes << 40;
    int *pointer = yes ? a : NULL;
    RUNS_ON_DEVICE("acc parallel loop reduction(|:remote) if(yes)", yes);
    RUNS_ON_DEVICE("acc kernels loop reduction(|:remote) if(fraction)", yes);
    RUNS_ON_DEVICE("acc serial loop reduction(|:remote) if(pointer)", yes);
    RUNS_ON_DEVICE("acc parallel loop reduction(|:remote) self(high_bits)", !yes);
    RUNS_ON_DEVICE("acc parallel loop reduction(|:remote) self", 0);
}

static void data(int yes) {
    int x[1] = {1};
#pragma acc data copy(x) if (yes)
    CHECK_EQ(acc_is_present(x, sizeof x) != 0, yes || !SEPARATE_MEMORY);
#pragma acc enter data copyin(x) if (yes)
#pragma acc exit data delete(x) if (!yes)
    CHECK_EQ(acc_is_present(x, sizeof x) != 0, yes || !SEPARATE_MEMORY);
#pragma acc exit data delete(x) if (yes)
    CHECK(!SEPARATE_MEMORY || !acc_is_present(x, sizeof x));
}

static void a_false_condition_needs_no_data(void) {
    int x[1] = {1}, tests = 0, untouched = 5;
#pragma acc parallel present(x) if (tests++) num_gangs(1)
    x[0] = ++untouched;
    CHECK(tests == 1 && x[0] == 6 && untouched == 5);
}

static void a_false_condition_leaves_one_gang(int yes) {
    int gangs = 0;
#pragma acc parallel num_gangs(4) reduction(+ : gangs) if (yes)
    gangs++;
    CHECK_EQ(gangs, yes ? 4 : 1);
}

int main(void) {
    for (int yes = 0; yes < 2; yes++) {
        compute(opaque(yes));
        data(opaque(yes));
        a_false_condition_leaves_one_gang(opaque(yes));
    }
    a_false_condition_needs_no_data();
    return finish();
}
