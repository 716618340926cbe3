/* Dependences that are easy to miss. Each loop runs in a kernels region and on the host. */
#include <stdint.h>
#include <string.h>

#include "check.h"

enum { N = 3000 };
static int device[4 * N], host[4 * N];

/* The loop in the middle keeps the region from being wholly sequential, which would earn a warning. */
#define SAME(...)                                                                                  \
    do {                                                                                           \
        FILL(device, 4 * N, at, at * 7 % 101);                                                     \
        memcpy(host, device, sizeof host);                                                         \
        _Pragma("acc kernels copy(device)") {                                                      \
            for (int at = 0; at < 4 * N; at++)                                                     \
                device[at]++;                                                                      \
            int *a = device;                                                                       \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
        FILL(host, 4 * N, at, host[at] + 1);                                                       \
        int *a = host;                                                                             \
        __VA_ARGS__;                                                                               \
        CHECK_EACH(at, 4 * N, device[at] == host[at]);                                             \
    } while (0)

static void indices_that_wrap(void) {
    int n = opaque(N);
    unsigned back = opaque(-1), count = opaque(N);
    SAME(for (unsigned char c = 200; c != 100; c++) a[c + 1] += a[c]);
    SAME(for (unsigned i = count - 1; i < count; i--) a[i] += a[i + 1] % 7);
    SAME(for (int i = 0; i < n; i++) a[(unsigned char)i] += i);
    SAME(for (int i = 0; i < n - i; i++) a[i] += 1);
    SAME(for (unsigned i = 0; i < count; i++) if (i * 0x1000000u < 0x1000000u) a[0] = a[0] * 3 % 101);
    SAME(for (unsigned i = 0; i < count; i++) {
        unsigned before = i - 1;
        if (before >= count - 2)
            a[0] = a[0] * 3 % 101 + (int)i;
    });
    SAME(int *b = a + 0 * a[0]; for (unsigned i = 1; i < count; i++) a[i] += b[i + back] % 7);
}

static void casts(void) {
    int n = opaque(N);
    SAME(for (int i = 0; i < n; i++) ((unsigned char *)a)[4 * i + 4] = (unsigned char)(a[i] + 1));
    SAME(for (int i = 0; i < n; i++) ((unsigned char *)a)[i] = (unsigned char)(a[i] + 1));
    SAME(for (int i = 0; i < n; i++) ((int *)((uintptr_t)a + 4))[i] += a[i] % 7);
}

static void false_reductions(void) {
    int n = opaque(N);
    SAME(int s = 0; for (int i = 0; i < n; i++) s = (signed char)(s + a[i]); a[0] = s);
    SAME(int s = 0; for (int i = 0; i < n; i++) s = (_Bool)(s + a[i]); a[0] = s);
    SAME(double s = 0; for (int i = 0; i < n; i++) s = (int)(s + a[i] * 0.5 - 25); a[0] = (int)s);
    SAME(int m = 0; for (int i = 0; i < n; i++) if ((unsigned)(a[i] - 50) > (unsigned)m) m = a[i] - 50; a[0] = m);
    SAME(int m = 0; for (int i = 0; i < n; i++) if ((signed char)(a[i] * 3) > m) m = a[i] * 3; a[0] = m);
}

/* The outer loop is independent, and short enough to take in the next, which is not. */
static void collapse_keeps_conditions(int *a, const int *b, int width, int columns) {
#pragma acc kernels copy(a[0 : 4 * N]) copyin(b[0 : columns])
    for (int plane = 0; plane < 1; plane++)
        for (int i = 0; i < 1000; i++)
            for (int j = 0; j < columns; j++)
                a[i * width + j] = a[i * width + j] * 3 % 101 + b[j];
}

/* After the swap, a points into the section that the clause gives for b. */
static void sections_do_not_follow_pointers(int *a, int *b, const int *order) {
#pragma acc kernels copy(b[0 : N]) copyin(a[0 : 1], order[0 : N])
    {
        a = b + 1;
        for (int i = 0; i < N; i++)
            b[i] = 1;
        for (int i = 2; i < N; i++)
            b[i] = a[order[i] - 2] + 1;
    }
}

static void one_restrict_pointer_read_twice(int k) {
    static struct { int *restrict p; } table[2];
#pragma acc kernels copy(device) create(table)
    {
        table[0].p = table[1].p = 0;
        table[1].p = device;
        for (int i = 0; i < N; i++)
            device[i] = 1;
        for (int i = 1; i < N; i++)
            table[1].p[i] = table[k].p[i - 1] + 1;
    }
    CHECK_EACH(i, N, device[i] == i + 1);
}

/* The tests before a loop must not compute what only an empty inner loop would. */
static void empty_inner_loops(int *a, const int *b, const int *offset, int n, int m) {
#pragma acc kernels copy(a[0 : n]) copyin(b[0 : n])
    for (int i = 0; i < n; i++) {
        a[i] = i;
        for (int j = 0; j < m; j++)
            a[i] += b[n / m + j] + b[*offset + j];
    }
    CHECK_EACH(i, n, a[i] == i);
}

int main(void) {
    indices_that_wrap();
    casts();
    false_reductions();

    static int order[N];
    FILL(order, N, i, i);
    FILL(device, 4 * N, i, i % 101);
    memcpy(host, device, sizeof host);
    collapse_keeps_conditions(device, order, opaque(2), opaque(9));
    for (int i = 0; i < 1000; i++)
        for (int j = 0; j < 9; j++)
            host[i * 2 + j] = host[i * 2 + j] * 3 % 101 + j;
    CHECK_EACH(i, 4 * N, device[i] == host[i]);

    sections_do_not_follow_pointers(host, device, order);
    CHECK_EACH(i, N - 1, device[i + 1] == i + 1);
    one_restrict_pointer_read_twice(opaque(1));
    empty_inner_loops(device, host, NULL, opaque(N), opaque(0));
    return finish();
}
