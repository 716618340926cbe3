// warnings: 2
/* Pointers without restrict may overlap, and kernels then gives the serial answer. */
#include "check.h"
#include <string.h>

enum { SIZE = 3 * BIG };
static unsigned pool[SIZE], want[SIZE];

struct view {
    unsigned *data;
};

/* Defines a function with a region, and its twin without. */
#define TWINS(name, ...)                                                                           \
    static void name(unsigned *out, unsigned *in, int n) { _Pragma("acc kernels") __VA_ARGS__; }   \
    static void name##_on_host(unsigned *out, unsigned *in, int n) { __VA_ARGS__; }

TWINS(forwards, for (int i = 0; i < n; i++) out[i] = in[i] * 3 + 1)
TWINS(backwards, for (int i = n - 1; i >= 0; i--) out[i] += in[i])
TWINS(mirrored, for (int i = 0; i < n; i++) out[i] = in[n - 1 - i] + 1)
TWINS(two_stores, for (int i = 0; i < n; i++) { out[i] = i; in[i] = 2 * i; })
TWINS(invariant_load, for (int i = 0; i < n; i++) out[i] += in[5])
TWINS(accumulates, for (int i = 0; i < n; i++) out[7] += in[i])
TWINS(as_bytes, for (int i = 0; i < n; i++) out[i] += ((unsigned char *)in)[4 * i])
TWINS(rows, for (int j = 0; j < n / 300; j++) for (int i = 0; i < 300; i++) out[j * 300 + i] += in[j * 300 + i])
/* These would be interchanged, tiled and fused, if the pointers were apart. */
TWINS(columns, for (int i = 0; i < 300; i++) for (int j = 0; j < n / 300; j++) out[j * 300 + i] += in[j * 300 + i])
TWINS(transposed, for (int j = 0; j < n / 400; j++) for (int i = 0; i < 300; i++) out[j * 300 + i] += in[i * (n / 400) + j])
TWINS(two_loops, { for (int i = 0; i < n; i++) out[i] += in[i]; for (int i = 0; i < n; i++) in[i] ^= out[i] * 5; })
TWINS(own_bound, { *in = n; for (unsigned i = 0; i < *in; i++) out[i] = i / 2; })
TWINS(in_structs, for (int i = 0; i < n; i++) { struct view v = {in}; out[i] += v.data[i]; })

typedef void loop(unsigned *out, unsigned *in, int n);

static int agrees(loop *on_device, loop *on_host, int distance) {
    FILL(pool, SIZE, i, i * 2654435761u);
    memcpy(want, pool, sizeof pool);
    on_host(want + BIG + distance, want + BIG, BIG);
#pragma acc data copy(pool)
    on_device(pool + BIG + distance, pool + BIG, BIG);
    return !memcmp(pool, want, sizeof pool);
}

/* The pointer may also be aimed at an array that the region names. */
static void into_a_named_array(unsigned *p) {
#pragma acc kernels
    for (int i = 0; i < BIG; i++)
        p[i] = pool[i] + 1;
}

/* With no data region, the sections inferred for the two pointers overlap. */
static void inferred_sections(void) {
    memset(pool, 0, sizeof pool);
    forwards(pool + 1, pool, 10);
    CHECK(pool[1] == 1 && pool[2] == 4 && pool[10] == 29524);
}

int main(void) {
    /* The extremes touch without overlapping, and their neighbours share one element. */
    const int distances[] = {-BIG, 1 - BIG, -3, -1, 0, 1, 3, 1000, BIG - 1, BIG};
#define AT_EVERY_DISTANCE(name) CHECK_EACH(d, 10, agrees(name, name##_on_host, distances[d]))
    AT_EVERY_DISTANCE(forwards);
    AT_EVERY_DISTANCE(backwards);
    AT_EVERY_DISTANCE(mirrored);
    AT_EVERY_DISTANCE(own_bound);
    AT_EVERY_DISTANCE(two_stores);
    AT_EVERY_DISTANCE(invariant_load);
    AT_EVERY_DISTANCE(accumulates);
    AT_EVERY_DISTANCE(as_bytes);
    AT_EVERY_DISTANCE(rows);
    AT_EVERY_DISTANCE(columns);
    AT_EVERY_DISTANCE(transposed);
    AT_EVERY_DISTANCE(two_loops);
    AT_EVERY_DISTANCE(in_structs);

    memset(pool, 0, sizeof pool);
#pragma acc data copy(pool)
    into_a_named_array(pool + 1);
    CHECK_EACH(i, BIG + 1, pool[i] == (unsigned)i);
    inferred_sections();
    return finish();
}
