/* Nests over square grids: a five-point stencil, and the textbook matrix product. */
#include "bench.h"

static const struct extent block = {32, 8};

static struct array a, b, c;
static int n;
static void *kernel;

static void run_twin(void) {
    struct {
        void *a, *b, *c;
        int n;
    } argument = {a.twin, b.twin, c.twin, n};
    cuda_launch(kernel, (struct extent){blocks(n, block.x), blocks(n, block.y)}, block, &argument);
    cuda_wait();
}

static struct array setup_stencil(int tiny) {
    n = tiny ? 67 : 8192;
    kernel = cuda_kernel("stencil");
    a = random_array(n * n), c = random_array(n * n);
    return c;
}

static void smooth(int n, const double *restrict a, double *restrict c) {
#pragma acc parallel loop collapse(2) present(a[0 : n * n], c[0 : n * n])
    for (int j = 1; j < n - 1; j++)
        for (int i = 1; i < n - 1; i++)
            c[j * n + i] = 0.2 * (a[j * n + i] + a[j * n + i - 1] + a[j * n + i + 1] + a[(j - 1) * n + i] +
                                  a[(j + 1) * n + i]);
}

static void run_stencil(void) { smooth(n, a.host, c.host); }
static double stencil_traffic(void) { return 2.0 * a.bytes; }
const struct benchmark stencil = {"stencil", setup_stencil, run_stencil, run_twin, stencil_traffic};

static struct array setup_matmul(int tiny) {
    n = tiny ? 37 : 2048;
    kernel = cuda_kernel("matmul");
    a = random_array(n * n), b = random_array(n * n), c = random_array(n * n);
    return c;
}

static void multiply(int n, const double *restrict a, const double *restrict b, double *restrict c) {
#pragma acc parallel loop collapse(2) present(a[0 : n * n], b[0 : n * n], c[0 : n * n])
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++) {
            double sum = 0;
#pragma acc loop seq
            for (int k = 0; k < n; k++)
                sum += a[j * n + k] * b[k * n + i];
            c[j * n + i] = sum;
        }
}

static void run_matmul(void) { multiply(n, a.host, b.host, c.host); }
const struct benchmark matmul = {"matmul", setup_matmul, run_matmul, run_twin, NULL};
