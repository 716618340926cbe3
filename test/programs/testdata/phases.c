/* Control flow around parallel loops, which on a GPU the host runs between launches. */
#include "check.h"

enum { N = 2500 };
static long a[N], b[N], result[4];

#define BOTH(...)                                                                                  \
    do {                                                                                           \
        static long want_a[N], want_result[4];                                                     \
        for (int on_device = 0; on_device < 2; on_device++) {                                      \
            FILL(a, N, i, i * 13 % 257);                                                           \
            FILL(result, 4, i, 3);                                                                 \
            if (on_device) {                                                                       \
                _Pragma("acc kernels create(b) async(1)") { __VA_ARGS__ }                          \
                _Pragma("acc wait")                                                                \
            } else {                                                                               \
                { __VA_ARGS__ }                                                                    \
                FILL(want_a, N, i, a[i]);                                                          \
                FILL(want_result, 4, i, result[i]);                                                \
            }                                                                                      \
        }                                                                                          \
        CHECK_EACH(i, N, a[i] == want_a[i]);                                                       \
        CHECK_EACH(i, 4, result[i] == want_result[i]);                                             \
    } while (0)

#define EACH for (int i = 0; i < n; i++)

int main(void) {
    int n = opaque(N);
    /* Until a reduction says so. */
    BOTH(long most = 1; int rounds = 0;
         while (most > 0) { most = 0; EACH { a[i] /= 3; most = a[i] > most ? a[i] : most; } rounds++; }
         result[0] = rounds;);
    /* Bounds and branches that only the device knows. */
    BOTH(for (int round = 0; round < result[1]; round++) {
             if (a[round] % 2) { EACH a[i] += round; continue; }
             switch (a[7] % 3) { case 0: EACH a[i] *= 2; /* falls through */ case 1: EACH a[i]++; break; default: result[2]++; }
             if (a[9] > 500) break;
         });
    /* A host counter changes while device code that reads it is still to be launched. */
    BOTH(int step = 1; result[0] = step; step *= 5; result[1] = step; EACH a[i] += step + result[0]; step++; result[2] = step;);
    /* A search that leaves early is one kernel, and its answer bounds the next. */
    BOTH(int first = 0; for (; first < n; first++) if (a[first] == 200) break;
         for (int i = first; i < n; i++) a[i] = first;);
    /* Storage of the region's own, of a size that the device finds. */
    BOTH(long count = 0; EACH count += a[i] < 200; long kept[count], ends[2] = {0, 5}, *cursor = ends;
         for (int i = 0; i < count; i++) kept[i] = a[i] + cursor[1];
         cursor++;
         EACH b[i] = kept[i % count] + *cursor;
         EACH a[i] = b[n - 1 - i];);
    /* Short loops inside a long one. */
    BOTH(for (int row = 1; row < 40; row++) for (int k = 0; k < 50; k++) a[row * 50 + k] += a[row * 50 - 1 - k];);
    return finish();
}
