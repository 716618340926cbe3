/* Atomics lose no update when every thread and lane wants the same location. */
#include "check.h"

enum { COUNT = 2 * BIG };
static int taken[COUNT];

#define CONTEND(T)                                                                                 \
    do {                                                                                           \
        T x = 0;                                                                                   \
        _Pragma("acc parallel loop gang vector copy(x)") for (int i = 0; i < COUNT; i++) {         \
            _Pragma("acc atomic") x += 1;                                                          \
        }                                                                                          \
        CHECK(x == (T)COUNT);                                                                      \
    } while (0)

static void every_width(void) {
    CONTEND(unsigned char);
    CONTEND(unsigned short);
    CONTEND(int);
    CONTEND(long long);
    CONTEND(float);
    CONTEND(double);
    if (ON_CPU)
        CONTEND(long double);
    CONTEND(float _Complex);
    CONTEND(double _Complex);
}

static void operators_without_an_instruction(void) {
    unsigned product = 1, host_product = 1;
    int flipped = 3;
#pragma acc parallel loop copy(product, flipped)
    for (int i = 0; i < COUNT; i++) {
#pragma acc atomic
        product *= 2 * i + 1;
#pragma acc atomic
        flipped = 10 - flipped;
    }
    for (int i = 0; i < COUNT; i++)
        host_product *= 2 * i + 1;
    CHECK_EQ(product, host_product);
    CHECK_EQ(flipped, 3);
}

#pragma acc routine seq
static void bump(int *counter) {
#pragma acc atomic
    (*counter)++;
}

static void histograms(void) {
    struct {
        char neighbour;
        short count;
    } bins[2] = {{1, 0}, {2, 0}};
    int by_call[2] = {0, 0}, in_kernels[2] = {0, 0};
#pragma acc parallel loop
    for (int i = 0; i < COUNT; i++) {
#pragma acc atomic
        bins[i % 2].count += i % 100 < 2;
        bump(&by_call[i % 2]);
    }
#pragma acc kernels
    for (int i = 0; i < COUNT; i++) {
#pragma acc atomic
        in_kernels[i % 2]++;
    }
    CHECK_EACH(b, 2, bins[b].count == COUNT / 100 + 1 && bins[b].neighbour == b + 1);
    CHECK_EACH(b, 2, by_call[b] == BIG && in_kernels[b] == BIG);
}

static void tickets_are_unique(void) {
    int next = 0;
#pragma acc parallel loop copy(next)
    for (int i = 0; i < COUNT; i++) {
        int ticket;
#pragma acc atomic capture
        ticket = next++;
        taken[ticket] += 1;
    }
    CHECK_EACH(i, COUNT, taken[i] == 1);

    /* Every value swapped in comes out once, or is the one left at the end. */
    long held = 0, released = 0;
#pragma acc parallel loop copy(held) reduction(+ : released)
    for (int i = 1; i <= COUNT; i++) {
        long previous;
#pragma acc atomic capture
        {
            previous = held;
            held = i;
        }
        released += previous;
    }
    CHECK_EQ(released + held, (long)COUNT * (COUNT + 1) / 2);
}

static void reads_and_writes_do_not_tear(void) {
    unsigned long long word = 0;
    int torn = 0;
#pragma acc parallel loop copy(word) reduction(+ : torn)
    for (int i = 0; i < COUNT; i++) {
        unsigned long long seen;
#pragma acc atomic write
        word = (i + 1) * 0x100000001ull;
#pragma acc atomic read
        seen = word;
        torn += seen >> 32 != (seen & 0xffffffff);
    }
    CHECK_EQ(torn, 0);
    CHECK(word != 0);
}

static void private_to_a_gang_and_shared_by_its_lanes(void) {
#pragma acc parallel loop gang
    for (int j = 0; j < 500; j++) {
        int count = 0;
#pragma acc loop vector
        for (int i = 0; i < j; i++) {
#pragma acc atomic
            count++;
        }
        taken[j] = count;
    }
    CHECK_EACH(j, 500, taken[j] == j);
}

static void cleared_and_then_counted_in_one_region(void) {
#pragma acc parallel loop gang
    for (int j = 0; j < 100; j++) {
        taken[j] = 0;
#pragma acc loop vector
        for (int i = 0; i < j; i++) {
#pragma acc atomic
            taken[j]++;
        }
    }
    CHECK_EACH(j, 100, taken[j] == j);
}

static void a_loop_with_no_directive_keeps_its_order(void) {
    enum { ROWS = 40, STEPS = 12 };
    unsigned hash[ROWS] = {0}, want = 0;
#pragma acc parallel loop copy(hash)
    for (int j = 0; j < ROWS; j++)
        for (int i = 0; i < STEPS; i++) {
#pragma acc atomic
            hash[j] = (i + 1) * 1000 - hash[j];
        }
    for (int i = 0; i < STEPS; i++)
        want = (i + 1) * 1000 - want;
    CHECK_EACH(j, ROWS, hash[j] == want);
}

int main(void) {
    every_width();
    operators_without_an_instruction();
    histograms();
    tickets_are_unique();
    reads_and_writes_do_not_tear();
    private_to_a_gang_and_shared_by_its_lanes();
    cleared_and_then_counted_in_one_region();
    a_loop_with_no_directive_keeps_its_order();
    return finish();
}
