/* tile visits each point of a nest once, including the partial tiles at its edges. */
#include "check.h"
#include <string.h>

static int visits[2 * BIG];

#define VISITED_ONCE(count)                                                                        \
    do {                                                                                           \
        CHECK_EACH(v, 2 * BIG, visits[v] == (v < (count)));                                        \
        memset(visits, 0, sizeof visits);                                                          \
    } while (0)

#define TILED(directive)                                                                           \
    do {                                                                                           \
        _Pragma(directive) for (int j = 0; j < rows; j++) for (int i = 0; i < columns; i++)        \
            visits[j * columns + i]++;                                                             \
        VISITED_ONCE(rows * columns);                                                              \
    } while (0)

static void two_dimensions(int rows, int columns, int size) {
    TILED("acc parallel loop tile(8, 4)");
    TILED("acc parallel loop tile(*, *)");
    TILED("acc parallel loop tile(1, 1000) gang vector");
    TILED("acc parallel loop tile(7, *) gang worker");
    TILED("acc parallel loop tile(16)");
    TILED("acc kernels loop independent tile(32, 32)");
    TILED("acc parallel loop tile(size, size + 1)");

#pragma acc parallel loop tile(5, 3)
    for (int j = 2 * rows; j >= 2; j -= 2)
        for (unsigned i = 10; i < 10 + 3u * columns; i += 3)
            visits[(j / 2 - 1) * columns + (i - 10) / 3]++;
    VISITED_ONCE(rows * columns);

    long total = 0;
#pragma acc parallel loop tile(6, 6) reduction(+ : total)
    for (int j = 0; j < rows; j++)
        for (int i = 0; i < columns; i++) {
            if (i == 0)
                continue;
            total += j;
        }
    CHECK_EQ(total, columns ? (columns - 1L) * rows * (rows - 1) / 2 : 0);
}

static void three_dimensions(int n) {
#pragma acc parallel loop tile(8, 4, 2)
    for (int k = 0; k < n; k++)
        for (int j = 0; j < n; j++)
            for (int i = 0; i < n; i++)
                visits[(k * n + j) * n + i]++;
    VISITED_ONCE(n * n * n);
}

int main(void) {
    int extents[][2] = {{SIZED(331, 13), SIZED(401, 71)}, {SIZED(64, 32), 64}, {3, 5}, {1, SIZED(BIG, 263)}, {0, 9}, {9, 0}};
    for (int e = 0; e < 6; e++)
        two_dimensions(extents[e][0], extents[e][1], opaque(9));
    three_dimensions(opaque(SIZED(53, 11)));
    return finish();
}
