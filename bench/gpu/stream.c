/* Streams through arrays far larger than any cache: copy and triad. */
#include "bench.h"

enum { BLOCK = 256 };

static struct array x, y, z;
static long n;
static void *kernel;

static struct array setup_streams(int tiny, const char *name) {
    n = tiny ? 3001 : 1L << 26;
    kernel = cuda_kernel(name);
    x = random_array(n), y = random_array(n), z = random_array(n);
    return z;
}

static double two_streams(void) { return 2.0 * x.bytes; }
static double three_streams(void) { return 3.0 * x.bytes; }

static void run_twin(void) {
    struct {
        void *x, *y, *z;
        long n;
    } argument = {x.twin, y.twin, z.twin, n};
    cuda_launch(kernel, (struct extent){blocks(n, BLOCK), 1}, (struct extent){BLOCK, 1}, &argument);
    cuda_wait();
}

static void copy_array(long n, const double *restrict x, double *restrict z) {
#pragma acc parallel loop present(x[0 : n], z[0 : n])
    for (long i = 0; i < n; i++)
        z[i] = x[i];
}

static struct array setup_copy(int tiny) { return setup_streams(tiny, "copy"); }
static void run_copy(void) { copy_array(n, x.host, z.host); }
const struct benchmark copy = {"copy", setup_copy, run_copy, run_twin, two_streams};

static void scale_and_add(long n, const double *restrict x, const double *restrict y, double *restrict z) {
#pragma acc parallel loop present(x[0 : n], y[0 : n], z[0 : n])
    for (long i = 0; i < n; i++)
        z[i] = x[i] + 0.4 * y[i];
}

static struct array setup_triad(int tiny) { return setup_streams(tiny, "triad"); }
static void run_triad(void) { scale_and_add(n, x.host, y.host, z.host); }
const struct benchmark triad = {"triad", setup_triad, run_triad, run_twin, three_streams};
