// warnings: 27
/* kernels and auto give the serial answer, whatever the loop carries from one iteration to the next. */
#include "check.h"
#include <string.h>

enum { ROWS = SIZED(330, 46), COLUMNS = SIZED(303, 43) };
static unsigned a[BIG], b[BIG], s, t;
static int where[BIG];

static void reset(void) {
    FILL(a, BIG, i, i * 2654435761u >> 8);
    FILL(b, BIG, i, i % 1000);
    FILL(where, BIG, i, i * 7 % (BIG / 20));
    s = 1;
    t = 2;
}

#define AS_SERIAL(directive, ...)                                                                  \
    do {                                                                                           \
        static unsigned want_a[BIG], want_b[BIG];                                                  \
        reset();                                                                                   \
        { __VA_ARGS__; }                                                                           \
        memcpy(want_a, a, sizeof a);                                                               \
        memcpy(want_b, b, sizeof b);                                                               \
        unsigned want_s = s, want_t = t;                                                           \
        reset();                                                                                   \
        _Pragma(directive) __VA_ARGS__;                                                            \
        CHECK_EACH(e, BIG, a[e] == want_a[e] && b[e] == want_b[e]);                                \
        CHECK(s == want_s && t == want_t);                                                         \
    } while (0)

#define KERNELS(...) AS_SERIAL("acc kernels", __VA_ARGS__)

static void subscripts(int n, int one) {
    KERNELS(for (int i = 1; i < n; i++) a[i] += a[i - 1]);
    KERNELS(for (int i = 0; i < n - 1; i++) a[i] = a[i + 1] + 1);
    KERNELS(for (int i = n - 1; i >= 9; i--) a[i - 9] ^= a[i]);
    KERNELS(for (int i = 0; i < n - one; i++) a[i + one] = a[i] * 3);
    KERNELS(for (int i = 0; i < n; i++) a[i] += a[n - 1 - i]);
    KERNELS(for (int i = 0; i < n / 2; i++) a[2 * i] = a[i] + 1);
    KERNELS(for (int i = 0; i < n / 2; i++) a[2 * i] = a[2 * i + 1]);
    KERNELS(for (int i = 0; i < n; i++) a[i] += a[n / 2]);
    KERNELS(for (int i = 0; i < n; i++) a[i * (one - 1)] = a[0] * 3 + i);
    KERNELS(for (int i = 0; i < n; i++) a[i / 2] = b[i]);
    KERNELS(for (int i = 0; i < n; i++) a[(unsigned char)i] = a[(unsigned char)i] * 3 + i);
    KERNELS(for (int i = 0; i < n; i++) a[where[i]] = a[where[i]] * 3 + i);
    KERNELS(for (int i = 1; i < n; i++) { a[i] = b[i - 1]; b[i] = a[i] + 1; });
    KERNELS(for (int i = 1; i < n; i++) { unsigned *p = &a[i]; *p += p[-1]; });
    AS_SERIAL("acc parallel loop auto", for (int i = 1; i < n; i++) a[i] += a[i - 1]);
    AS_SERIAL("acc kernels loop gang vector", for (int i = 1; i < n; i++) a[i] += a[i - 1]);
}

#define GRID for (int j = 1; j < ROWS - 1; j++) for (int i = 1; i < COLUMNS - 1; i++)

static void nests(int width, int narrow) {
    KERNELS(GRID a[j * width + i] += a[(j - 1) * width + i]);
    KERNELS(GRID a[j * width + i] += a[j * width + i - 1]);
    KERNELS(GRID a[j * width + i] += a[(j - 1) * width + i + 1]);
    KERNELS(GRID a[j * narrow + i] = a[j * narrow + i] * 3 + j);
    KERNELS(GRID a[i + j] = a[i + j] * 3 + j);
    KERNELS(GRID a[i] = a[i] * 3 + b[j * width + i]);
    KERNELS(GRID if (j < COLUMNS) a[j * width + i] += a[i * width + j]);
    AS_SERIAL("acc kernels loop collapse(2)", GRID a[j * width + i] += a[j * width + i - 1]);
}

static void scalars(int n) {
    KERNELS(for (int i = 0; i < n; i++) s += a[i]);
    KERNELS(for (int i = 0; i < n; i++) { s = a[i] > s ? a[i] : s; t ^= b[i]; });
    KERNELS(for (int i = 0; i < n; i++) s = a[i] - s);
    KERNELS(for (int i = 0; i < n; i++) s = s * 3 + a[i]);
    KERNELS(for (int i = 0; i < n; i++) { s += a[i]; s ^= b[i]; });
    KERNELS(for (int i = 0; i < n; i++) { s += a[i]; b[i] = s; });
    KERNELS(for (int i = 0; i < n; i++) { b[i] = s; s = a[i]; });
    KERNELS(for (int i = 0; i < n; i++) { if (i % (BIG / 20) == 0) s = a[i]; b[i] = s; });
    KERNELS(for (int i = 0; i < n; i++) if (a[i] > s) { s = a[i]; t = i; });
    KERNELS(for (int i = 0; i < n; i++) if (a[i] % 3 == 0) b[s++] = a[i]);
    KERNELS(for (int i = 0; i < n; i++) if (s < 50 * BIG) s += b[i]);
    KERNELS(for (int i = 0; i < n / 50; i++) { for (unsigned k = 0; k < b[i] % 2; k++) t = i; a[i] = t; });
}

static void shift(unsigned *p, int i) { p[i] += p[i - 1]; }

static void calls_and_sequences(int n) {
    KERNELS(for (int i = 1; i < n; i++) shift(a, i));
    KERNELS({
        for (int i = 0; i < n; i++) s += a[i];
        t = s / 7;
        for (int i = 0; i < n; i++) b[i] = a[n - 1 - i] + t;
        for (int pass = 0; pass < 3; pass++) {
            for (int i = 1; i < n; i++) a[i] = b[i - 1] + pass;
            for (int i = 1; i < n; i++) b[i] = a[i - 1];
        }
    });
}

int main(void) {
    subscripts(opaque(BIG), opaque(1));
    nests(opaque(COLUMNS), opaque(COLUMNS - 3));
    scalars(opaque(BIG));
    calls_and_sequences(opaque(BIG));
    return finish();
}
