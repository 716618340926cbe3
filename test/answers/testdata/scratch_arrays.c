// warnings: 10; files: support/scratch_routines.c
/* Arrays and structs that each iteration fills before it reads them give the serial program's results, and have
 * its values afterwards. test/diagnostics/testdata/scratch.c has which of such loops stay parallel. */
#include <stdio.h>
#include <string.h>

enum { N = 10000, M = 6 };
typedef struct { double x, y; } pair;
static double got[N], want[N];
static int count[N], wrong;

#pragma acc routine seq
void elsewhere(int i, double *f);

static void flux(int i, double *f, int n) {
    if (i % 2) {
        f[0] = -i;
        for (int k = 1; k < n; k++)
            f[k] = k;
        return;
    }
    for (int k = 0; k < n; k++)
        f[k] = i + k;
}

static double table[M];
static void fill_table(int i) {
    for (int k = 0; k < M; k++)
        table[k] = i * k;
}

static void compare(int line) {
    if (memcmp(got, want, sizeof got))
        wrong++, printf("line %d\n", line);
}

/* Runs a loop in order and then in parallel, each with its own scratch. The last element shows what is left in that. */
#define LIKE_SERIAL(directive, scratch, left, ...)                                                 \
    do {                                                                                           \
        {                                                                                          \
            scratch;                                                                               \
            double *out = want;                                                                    \
            for (int i = 0; i < n; i++) { __VA_ARGS__; }                                           \
            out[n] = left;                                                                         \
        }                                                                                          \
        scratch;                                                                                   \
        double *out = got;                                                                         \
        _Pragma(directive) for (int i = 0; i < n; i++) { __VA_ARGS__; }                            \
        out[n] = left;                                                                             \
        compare(__LINE__);                                                                         \
    } while (0)
#define PARALLEL "acc parallel loop copyout(out[0:n])"
#define KERNELS "acc kernels copyout(out[0:n])"

int main(int argc, char **argv) {
    (void)argv;
    int n = N - argc, m = M - argc;
    for (int i = 0; i < N; i++)
        count[i] = i % 5;
    LIKE_SERIAL(PARALLEL, double f[M] = {0}; f[M - 1] = 7, f[1] + f[M - 1], flux(i, f, m); out[i] = 0;
                for (int k = 0; k < m; k++) out[i] += f[k]);
    LIKE_SERIAL(KERNELS, double f[M] = {0}, f[2], flux(i, f, M); out[i] = f[0] + f[3]);
    LIKE_SERIAL(PARALLEL, double c[M], c[0], c[0] = i; for (int k = 1; k < m; k++) c[k] = c[k - 1] + 1;
                for (int k = m - 2; k >= 0; k--) c[k] += c[k + 1]; out[i] = c[0]);
    LIKE_SERIAL(PARALLEL, double t[M], 0, out[i] = 0; for (int k = 0; k < count[i]; k++) t[k] = i + k;
                for (int k = 0; k < count[i]; k++) out[i] += t[count[i] - 1 - k]);
    LIKE_SERIAL(PARALLEL, double t[M] = {0}, t[3] + t[0], out[i] = 0; for (int k = 0; k < count[i]; k++) t[k] = i + k;
                for (int k = 0; k < count[i]; k++) out[i] += t[k]);
    LIKE_SERIAL(PARALLEL, int list[M], 0, int used = 0; out[i] = 0;
                for (int k = 0; k < m; k++) if ((i + k) % 3) list[used++] = i + k;
                while (used) out[i] += list[--used]);
    LIKE_SERIAL(PARALLEL, int bins[M], 0, memset(bins, 0, sizeof bins);
                for (int k = 0; k < count[i]; k++) bins[(i + k) % M]++; out[i] = bins[1]);
    LIKE_SERIAL(PARALLEL, pair d = {0}; pair e, d.x, out[i] = 0; if (count[i] == 2) { d.x = i; d.y = 1; e = d; out[i] = e.x + e.y; });
    LIKE_SERIAL(PARALLEL, double f[3], 0, elsewhere(i, f); out[i] = f[0] + f[2]);
    LIKE_SERIAL(PARALLEL, double carried[2] = {0}, 0, out[i] = 0; for (int k = 0; k <= count[i]; k++) {
        carried[0] = i;
        out[i] += carried[0] - carried[1];
        carried[1] = i;
    });
    LIKE_SERIAL("acc parallel loop copyout(out[0:n]) copy(p[0:M])", double store[M] = {0}; double *p = store, p[0], out[i] = 0;
                for (int k = 0; k < count[i]; k++) { p[k] = i; out[i] += p[k / 2]; });

#pragma acc parallel loop
    for (int i = 0; i < n; i++) {
        fill_table(i);
        got[i] = table[2];
    }
    for (int i = 0; i < n; i++)
        wrong += got[i] != 2 * i;
    wrong += table[3] != 3 * (n - 1);

#pragma acc parallel loop gang
    for (int j = 0; j < 30; j++) {
        double w[2];
#pragma acc loop vector
        for (int i = 0; i < 300; i++) {
            w[i & 1] = i + j;
            got[300 * j + i] = w[i & 1];
        }
    }
    for (int i = 0; i < 9000; i++)
        wrong += got[i] != i % 300 + i / 300;

    /* Each gang has a row of scratch, whose last values stay. */
    double rows[30][2];
#pragma acc parallel loop gang
    for (int j = 0; j < 30; j++) {
#pragma acc loop vector
        for (int i = 0; i < 300; i++) {
            rows[j][0] = i + j;
            rows[j][1] = 1;
            got[300 * j + i] = rows[j][0] + rows[j][1];
        }
    }
    for (int i = 0; i < 9000; i++)
        wrong += got[i] != i % 300 + i / 300 + 1 || rows[i / 300][0] != 299 + i / 300;

    /* Scratch that a struct points at, and scratch to which the region keeps a pointer. */
    double store[M], lent[M];
    struct { double *scratch; int offset; } work = {store, 1};
#pragma acc parallel loop copy(work, work.scratch[0:M])
    for (int i = 0; i < n; i++) {
        got[i] = 0;
        for (int k = 0; k < count[i]; k++) {
            work.scratch[work.offset + k] = i;
            got[i] += work.scratch[work.offset + k / 2];
        }
    }
#pragma acc kernels
    {
        struct { const double *values; } view = {lent};
#pragma acc loop independent
        for (int i = 0; i < n; i++) {
            lent[0] = i;
            got[i] += view.values[0];
        }
    }
    for (int i = 0; i < n; i++)
        wrong += got[i] != i * (count[i] + 1);
    return wrong != 0;
}
