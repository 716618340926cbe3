/* Atomic updates that nothing reads are added up privately first, which must not show. */
#include "check.h"
#include <string.h>

enum { WIDE = 300007, BINS = 40 };
static int wide[WIDE], want_wide[WIDE];

/* Most of these fall outside any private window, and some before the pointer. */
static void far_and_negative(void) {
    int *middle = wide + 1000;
    for (int i = 0; i < BIG; i++)
        want_wide[(long)i * i % WIDE] += i % 5;
#pragma acc data copy(wide)
#pragma acc parallel loop
    for (int i = 0; i < BIG; i++) {
#pragma acc atomic
        middle[(long)i * i % WIDE - 1000] += i % 5;
    }
    CHECK_EACH(k, WIDE, wide[k] == want_wide[k]);
}

#define UPDATES(atomically)                                                                        \
    for (int i = 0; i < BIG; i++) {                                                                \
        atomically wraps[i % BINS]++;                                                              \
        atomically wraps[i % 7] -= 3;                                                              \
        atomically grid[i % 3][i % BINS] -= 0.25 * (i % 9);                                        \
        atomically bits[i % BINS] |= 1u << i % 31;                                                 \
        atomically flips[i % BINS] ^= i;                                                           \
        atomically total = i + total;                                                              \
    }

static void every_operator(void) {
    unsigned char wraps[BINS], want_wraps[BINS];
    double grid[3][BINS], want_grid[3][BINS];
    unsigned bits[BINS], want_bits[BINS], flips[BINS], want_flips[BINS];
    long total, want_total = 0;
    for (int parallel = 0; parallel < 2; parallel++) {
        FILL(wraps, BINS, k, k);
        FILL(bits, BINS, k, 1u << 31);
        FILL(flips, BINS, k, k);
        memset(grid, 0, sizeof grid);
        total = 5;
        if (parallel) {
#pragma acc parallel loop copy(total)
            UPDATES(_Pragma("acc atomic"))
        } else {
            UPDATES()
            memcpy(want_wraps, wraps, sizeof wraps), memcpy(want_grid, grid, sizeof grid);
            memcpy(want_bits, bits, sizeof bits), memcpy(want_flips, flips, sizeof flips);
            want_total = total;
        }
    }
    CHECK_EACH(k, BINS, wraps[k] == want_wraps[k] && bits[k] == want_bits[k] && flips[k] == want_flips[k]);
    CHECK_EACH(k, 3 * BINS, grid[k / BINS][k % BINS] == want_grid[k / BINS][k % BINS]);
    CHECK_EQ(total, want_total);
}

/* The second pointer reads what the first updates, so each update must land at once. */
static void observed_through_an_alias(int *counts, int *same) {
    int unseen = 0;
#pragma acc parallel loop copy(counts[0 : 1]) present(same[0 : 1]) reduction(+ : unseen)
    for (int i = 0; i < BIG; i++) {
        int now;
#pragma acc atomic
        counts[0]++;
#pragma acc atomic read
        now = same[0];
        unseen += now == 0;
    }
    CHECK_EQ(unseen, 0);
}

static void two_queues_at_once(void) {
    int bins[BINS] = {0};
#pragma acc data copy(bins)
    {
        for (int queue = 1; queue <= 2; queue++) {
#pragma acc parallel loop async(queue)
            for (int i = 0; i < BINS * 5000; i++) {
#pragma acc atomic
                bins[i % BINS]++;
            }
        }
#pragma acc wait
    }
    CHECK_EACH(k, BINS, bins[k] == 10000);
}

int main(void) {
    int count = 0;
    far_and_negative();
    every_operator();
#pragma acc data copy(count)
    observed_through_an_alias(&count, &count);
    CHECK_EQ(count, BIG);
    two_queues_at_once();
    return finish();
}
