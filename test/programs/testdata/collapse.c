/* collapse visits each point of a nest once, whatever the extents. */
#include "check.h"
#include <string.h>

static int visits[4 * BIG];

#define VISITED_ONCE(count)                                                                        \
    do {                                                                                           \
        CHECK_EACH(v, 4 * BIG, visits[v] == (v < (count)));                                        \
        memset(visits, 0, sizeof visits);                                                          \
    } while (0)

static void rectangles(int rows, int columns) {
#pragma acc parallel loop collapse(2)
    for (int j = 0; j < rows; j++)
        for (int i = 0; i < columns; i++)
            visits[j * columns + i]++;
    VISITED_ONCE(rows * columns);

    int j;
    long i;
#pragma acc kernels loop independent collapse(1 + 1) gang vector
    for (j = 3 * rows; j > 0; j -= 3) {
        for (i = -4; i < 2 * columns - 4; i += 2) {
            visits[(j / 3 - 1) * columns + (i + 4) / 2]++;
        }
    }
    VISITED_ONCE(rows * columns);

#pragma acc parallel loop collapse(2) num_gangs(7)
    for (int j = 0; j < rows; j++)
        for (int i = 0; i < columns; i++) {
            if (j == rows - 1)
                continue;
            visits[j * columns + i]++;
        }
    VISITED_ONCE(rows ? (rows - 1) * columns : 0);
}

static void deep(int p, int q, int r, int s) {
#pragma acc parallel loop collapse(4)
    for (unsigned char l = 0; l < p; l++)
        for (short k = q - 1; k >= 0; k--)
            for (unsigned j = 1; j <= (unsigned)r; j++)
                for (long long i = 0; i != s; i++)
                    visits[((l * q + k) * r + j - 1) * s + i]++;
    VISITED_ONCE(p * q * r * s);

#pragma acc parallel loop gang collapse(2)
    for (int l = 0; l < p; l++)
        for (int k = 0; k < q; k++) {
            int base = (l * q + k) * r * s;
#pragma acc loop vector collapse(2)
            for (int j = 0; j < r; j++)
                for (int i = 0; i < s; i++)
                    visits[base + j * s + i]++;
        }
    VISITED_ONCE(p * q * r * s);

    long total = 0;
#pragma acc parallel loop collapse(3) reduction(+ : total)
    for (int l = 0; l < p; l++)
        for (int k = 0; k < q; k++)
            for (int j = 0; j < r; j++)
                for (int i = 0; i < s; i++)
                    total += i + 1;
    CHECK_EQ(total, (long)p * q * r * s * (s + 1) / 2);
}

/* Two negative extents must not multiply into a positive trip count. */
static void backwards_bounds(int negative) {
#pragma acc parallel loop collapse(2)
    for (int j = 0; j < negative; j++)
        for (int i = 0; i < negative; i++)
            visits[j * 8 + i]++;
    VISITED_ONCE(0);
}

static void forced(int rows, int columns) {
#pragma acc parallel loop collapse(force : 2)
    for (int j = 0; j < rows; j++) {
        int base = j * columns;
        for (int i = 0; i < columns; i++)
            visits[base + i]++;
    }
    VISITED_ONCE(rows * columns);

    static int finished[BIG];
    int base;
    memset(finished, 0, sizeof finished);
#pragma acc parallel loop collapse(force : 2) private(base)
    for (int j = 0; j < rows; j++) {
        base = j * columns;
        for (int i = 0; i < columns; i++)
            visits[base + i]++;
        finished[j] = base + 1;
    }
    VISITED_ONCE(rows * columns);
    if (columns > 0)
        CHECK_EACH(j, rows, finished[j] == j * columns + 1);
}

int main(void) {
    enum { LONG = SIZED(BIG, 67) };
    int extents[][2] = {{SIZED(331, 13), SIZED(401, 71)}, {2, LONG}, {LONG, 2}, {1, LONG}, {LONG, 1}, {1, 1}, {0, 9}, {9, 0}};
    for (int e = 0; e < 8; e++) {
        rectangles(extents[e][0], extents[e][1]);
        forced(extents[e][0], extents[e][1]);
    }
    deep(opaque(13), SIZED(17, 2), SIZED(19, 3), 29);
    deep(opaque(1), 2, 1, 5);
    deep(opaque(4), 3, 0, 5);
    backwards_bounds(opaque(-3));
    return finish();
}
