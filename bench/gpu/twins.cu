// The benchmarks in CUDA: the algorithms of the OpenACC versions, with coalesced accesses, the read-only
// cache and shuffles, but no tiling. Each struct matches the one that its launcher fills in.

struct streams {
    const double *x, *y;
    double *z;
    long n;
};

extern "C" __global__ void copy(streams s) {
    long i = blockIdx.x * (long)blockDim.x + threadIdx.x;
    if (i < s.n)
        s.z[i] = __ldg(s.x + i);
}

extern "C" __global__ void triad(streams s) {
    long i = blockIdx.x * (long)blockDim.x + threadIdx.x;
    if (i < s.n)
        s.z[i] = __ldg(s.x + i) + 0.4 * __ldg(s.y + i);
}

// Lane 0 gets the sum.
static __device__ double warp_sum(double value) {
    for (int distance = 16; distance > 0; distance /= 2)
        value += __shfl_down_sync(0xffffffffu, value, distance);
    return value;
}

// Thread 0 gets the sum.
static __device__ double block_sum(double value) {
    __shared__ double sums[32];
    value = warp_sum(value);
    if (threadIdx.x % 32 == 0)
        sums[threadIdx.x / 32] = value;
    __syncthreads();
    if (threadIdx.x < 32)
        value = warp_sum(threadIdx.x < blockDim.x / 32 ? sums[threadIdx.x] : 0);
    return value;
}

// Leaves each block's sum in z.
extern "C" __global__ void dot_products(streams s) {
    double sum = 0;
    for (long i = blockIdx.x * (long)blockDim.x + threadIdx.x; i < s.n; i += gridDim.x * (long)blockDim.x)
        sum += __ldg(s.x + i) * __ldg(s.y + i);
    sum = block_sum(sum);
    if (threadIdx.x == 0)
        s.z[blockIdx.x] = sum;
}

// One block adds up z, into z[0].
extern "C" __global__ void dot_finish(streams s) {
    double sum = 0;
    for (int i = threadIdx.x; i < s.n; i += blockDim.x)
        sum += s.z[i];
    sum = block_sum(sum);
    if (threadIdx.x == 0)
        s.z[0] = sum;
}

struct grids {
    const double *a, *b;
    double *c;
    int n;
};

extern "C" __global__ void stencil(grids g) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, j = blockIdx.y * blockDim.y + threadIdx.y;
    if (i < 1 || i >= g.n - 1 || j < 1 || j >= g.n - 1)
        return;
    const double *centre = g.a + j * g.n + i;
    g.c[j * g.n + i] =
        0.2 * (__ldg(centre) + __ldg(centre - 1) + __ldg(centre + 1) + __ldg(centre - g.n) + __ldg(centre + g.n));
}

extern "C" __global__ void matmul(grids g) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, j = blockIdx.y * blockDim.y + threadIdx.y;
    if (i >= g.n || j >= g.n)
        return;
    double sum = 0;
    for (int k = 0; k < g.n; k++)
        sum += __ldg(g.a + j * g.n + k) * __ldg(g.b + k * g.n + i);
    g.c[j * g.n + i] = sum;
}

struct matrix {
    const int *start, *column;
    const double *value, *x;
    double *y;
    int rows;
};

// A warp per row.
extern "C" __global__ void sparse(matrix m) {
    int row = blockIdx.x * blockDim.y + threadIdx.y;
    if (row >= m.rows)
        return;
    double sum = 0;
    for (int at = __ldg(m.start + row) + threadIdx.x, end = __ldg(m.start + row + 1); at < end; at += 32)
        sum += __ldg(m.value + at) * __ldg(m.x + __ldg(m.column + at));
    sum = warp_sum(sum);
    if (threadIdx.x == 0)
        m.y[row] = sum;
}

struct counters {
    double *count;
};

extern "C" __global__ void increment(counters c) { c.count[threadIdx.x] += 1; }
