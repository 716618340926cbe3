// flags: -std=c11
/* No name that a user may choose collides with one in generated code. */
#include "check.h"

static int out[BIG];

typedef short gw_word;
struct gw_context {
    int threads;
};
struct gw_site {
    gw_word gw_item;
};
enum { GW_FORMAT = 40, GW_COPY, GW_ABSENT };
static int gw_part(int x) { return x + 1; }

static void ours(void) {
    int gw_args = 1, context = 2, frame = 3, part = 4, args = 5, words = 6, site = 7, parts = 8;
    struct gw_context gw_frame = {9};
    struct gw_site gw_0 = {10};
    gw_word gw_1 = 0;
#pragma acc parallel loop reduction(max : gw_1)
    for (int gw_i = 0; gw_i < BIG; gw_i++) {
        int begin = gw_args + context, end = frame + part, lane = args + words, trips = site + parts;
        out[gw_i] = gw_part(begin + end + lane + trips) + gw_frame.threads + gw_0.gw_item + GW_COPY;
        gw_1 = gw_1 > 3 ? gw_1 : 3;
    }
    CHECK_EACH(i, BIG, out[i] == 97);
    CHECK_EQ(gw_1, 3);
}

/* Free in ISO C, though other dialects, libraries and OpenACC itself give them meanings. */
static void taken_elsewhere(void) {
    int unix = 1, linux = 2, asm = 3, typeof = 4, class = 5, new = 6, kernel = 7, threadIdx = 8;
    int gang = 1, vector = 2, copy[2] = {3, 4}, zero = 5, readonly[1] = {6}, max = 0, async = 2;
    double y1 = 1, exp = 2, fmax = 3, memcpy = 4;
#pragma acc parallel loop gang vector num_gangs(async) copyin(copy, readonly) copy(zero)           \
    firstprivate(gang, vector) reduction(max : max)
    for (int loop = 0; loop < BIG; loop++) {
        out[loop] = unix + linux + asm + typeof + class + new + kernel + threadIdx;
        out[loop] += gang + vector + copy[1] + zero + readonly[0] + (int)(y1 + exp + fmax + memcpy);
        max = loop > max ? loop : max;
    }
    CHECK_EACH(i, BIG, out[i] == 36 + 28);
    CHECK_EQ(max, BIG - 1);
}

static int x = 1;
static int read_global_x(void) { return x; }
#pragma acc declare copyin(x)

static void shadowing(void) {
    typedef int number;
    int x = 20, x_1 = 300, x_2 = 4000;
#pragma acc parallel loop
    for (int i = 0; i < BIG; i++) {
        number total = x + read_global_x();
        {
            int copy = x;
            int x = copy + x_1;
            long number = x;
            for (int i = 0; i < 2; i++) {
                int x = x_2;
                total += x + i;
            }
            total += number;
        }
        struct x {
            int x;
        } total_1 = {x};
        goto x;
    x:
        out[i] = total + total_1.x;
    }
    CHECK_EACH(i, BIG, out[i] == 21 + 8001 + 320 + 20);
}

/* Two types with one tag meet in one region. */
struct cell {
    char small;
};
static struct cell outer_cell = {5};

static void same_tag(void) {
    struct cell {
        double large[2];
    } inner_cell = {{1, 2}};
#pragma acc serial
    out[0] = outer_cell.small + (int)inner_cell.large[1] + (int)sizeof(struct cell);
    CHECK_EQ(out[0], 23);
}

int main(void) {
    ours();
    taken_elsewhere();
    shadowing();
    same_tag();
    return finish();
}
