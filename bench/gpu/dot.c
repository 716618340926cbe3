/* A sum of products, which both versions bring back to the host. */
#include "bench.h"

enum { BLOCK = 256, BLOCKS_PER_PROCESSOR = 8 };

static struct array x, y, partials;
static double openacc_sum, twin_sum;
static long n;
static unsigned grid;
static void *products, *finish;

static struct array setup(int tiny) {
    n = tiny ? 3001 : 1L << 26;
    grid = BLOCKS_PER_PROCESSOR * cuda_processors();
    products = cuda_kernel("dot_products"), finish = cuda_kernel("dot_finish");
    x = random_array(n), y = random_array(n), partials = random_array(grid);
    return (struct array){&openacc_sum, &twin_sum, sizeof(double), .on_host = 1};
}

static double sum_products(long n, const double *restrict x, const double *restrict y) {
    double sum = 0;
#pragma acc parallel loop present(x[0 : n], y[0 : n]) reduction(+ : sum)
    for (long i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

static void run_openacc(void) { openacc_sum = sum_products(n, x.host, y.host); }

static void run_twin(void) {
    struct {
        void *x, *y, *partials;
        long n;
    } argument = {x.twin, y.twin, partials.twin, n};
    cuda_launch(products, (struct extent){grid, 1}, (struct extent){BLOCK, 1}, &argument);
    argument.n = grid;
    cuda_launch(finish, (struct extent){1, 1}, (struct extent){BLOCK, 1}, &argument);
    cuda_download(&twin_sum, partials.twin, sizeof twin_sum);
}

static double traffic(void) { return 2.0 * x.bytes; }

const struct benchmark dot = {"dot", setup, run_openacc, run_twin, traffic};
