// Kernels for the tests, sound and faulty. The real NVRTC must accept them too.
#define KERNEL(name) extern "C" __global__ void name(int *out, int *in)
#define ALL 0xffffffffu
#define THREAD threadIdx.x
#define EXPECT(condition) if (!(condition)) *out = __LINE__

// These store 0 in *out, or the line of a failed check, or a count.

KERNEL(increment) { out[blockIdx.x * blockDim.x + THREAD]++; }
KERNEL(last_to_run) { *out = blockIdx.x * blockDim.x + THREAD; }
extern "C" __global__ void __launch_bounds__(2 * 32, 1) bounded(int *out) { *out = 1; }

KERNEL(sum_of_threads)
{
    __shared__ int sums[32];
    int sum = THREAD;
    for (int step = 16; step > 0; step /= 2)
        sum += __shfl_down_sync(ALL, sum, step);
    if (THREAD % 32 == 0)
        sums[THREAD / 32] = sum;
    __syncthreads();
    if (THREAD < blockDim.x / 32)
        atomicAdd(out, sums[THREAD]);
}

KERNEL(warp_operations)
{
    int lane = THREAD % 32;
    EXPECT(__shfl_sync(ALL, lane + 0.5, 3) == 3.5);
    EXPECT(__shfl_sync(ALL, lane, 9, 8) == lane / 8 * 8 + 1);
    EXPECT(__shfl_xor_sync(ALL, (long long)lane << 40, 5) == (long long)(lane ^ 5) << 40);
    EXPECT(__shfl_down_sync(ALL, (float)lane, 3, 16) == (lane % 16 < 13 ? lane + 3 : lane));
    EXPECT(__shfl_up_sync(ALL, lane, 2) == (lane < 2 ? lane : lane - 2));
    EXPECT(__ballot_sync(ALL, lane % 2) == 0xaaaaaaaa);
    EXPECT(__any_sync(ALL, lane == 7) && !__all_sync(ALL, lane != 7));
    if (lane < 16) {
        EXPECT(__shfl_sync(0xffff, lane, 15) == 15);
    }
    __syncwarp();
    EXPECT(__syncthreads_count(lane == 0) == blockDim.x / 32);
    EXPECT(__syncthreads_or(THREAD == 1) && !__syncthreads_and(THREAD != 1) && __syncthreads_and(1));
    if (THREAD >= 40) // nobody waits for a thread that has ended
        return;
    EXPECT(__shfl_sync(ALL, THREAD, 0) == THREAD - lane);
    EXPECT(__syncthreads_count(1) == 40);
}

__device__ __noinline__ int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

KERNEL(intrinsics)
{
    __shared__ unsigned long long word;
    __shared__ double real;
    int local = 0, exponent;
    EXPECT(__isLocal(&local) && __isShared(&word) && __isGlobal(out) && !__isGlobal(&local) && !__isLocal(out));
    word = 12;
    real = 1;
    EXPECT(atomicCAS(&word, 11, 1) == 12 && atomicCAS(&word, 12, 6) == 12 && atomicXor(&word, 3) == 6);
    EXPECT(atomicOr(&word, 8) == 5 && atomicAnd(&word, 9) == 13 && atomicMax(&word, 20) == 9);
    EXPECT(atomicMin(&word, 4) == 20 && atomicExch(&word, 7) == 4 && word == 7);
    EXPECT(atomicAdd(&real, 0.5) == 1 && real == 1.5 && atomicSub(in, 1) == 0 && *in == -1 && __ldg(in + 1) == 0);
    EXPECT(__popc(0xf0) == 4 && __clz(0) == 32 && __clzll(1) == 63 && __ffs(8) == 4 && __ffsll(0) == 0);
    EXPECT(__umul64hi(1ull << 63, 6) == 3 && __mul64hi(-1, 5) == -1);
    EXPECT(__double_as_longlong(1) == 0x3ffll << 52 && __int_as_float(__float_as_int(2.5f)) == 2.5f);
    EXPECT(sqrt(real * 1.5) == 1.5 && sizeof sqrt(2.f) == 4 && exp10f(real - 1.5) == 1 && llrint(real) == 2);
    EXPECT(frexp(real, &exponent) == 0.75 && ldexp(real, exponent) == 3 && isnan(log(-real)) && signbit(-real));
    EXPECT(factorial(5) == 120 && __CUDA_ARCH__ == 900);
}

struct Triple { char small; double large[3]; };
extern "C" __global__ void mixed(char c, Triple t, short s, int *out, float f)
{
    unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    out[block * blockDim.x * blockDim.y * blockDim.z + thread] += c + t.small + t.large[2] + s + f;
}

// Faults that a GPU answers with wrong values.

KERNEL(missing_barrier)
{
    __shared__ int value;
    if (THREAD == 0)
        value = 1;
    atomicAdd(out, value == 1);
}

KERNEL(stale_shared)
{
    __shared__ int value;
    atomicAdd(out, value == 1);
    value = 1;
}

KERNEL(idle_source)
{
    if (THREAD == 0)
        *out = __shfl_sync(1, 0, 1);
}

// Faults that stop the kernel.

__device__ __forceinline__ void barrier() { __syncthreads(); }
KERNEL(two_barriers) { if (THREAD % 2) barrier(); else barrier(); }
KERNEL(two_shuffles) { if (THREAD % 2) *out = __shfl_sync(ALL, 1, 0); else *in = __shfl_sync(ALL, 2, 0); }
KERNEL(partial_shuffle) { if (THREAD % 2) *out = __shfl_sync(ALL, 1, 0); __syncthreads(); }
KERNEL(outside_mask) { __syncwarp(0xffff); }
KERNEL(local_atomic) { int local = 0, *volatile p = &local; atomicAdd(p, 1); }
KERNEL(odd_atomic) { atomicAdd((int *)((char *)out + 2), 1); }
KERNEL(odd_load) { *out = *(double *)(in + 1); }
KERNEL(overrun) { in[1024] = 1; }
KERNEL(read_in) { *out = *in; }
KERNEL(copy_in) { memcpy(out, in, 40); }
KERNEL(cached_shared) { __shared__ int value; const int *volatile p = &value; *out = __ldg(p); }
KERNEL(cached_after_write) { *in = __ldg(in) + 1; }

KERNEL(foreign_local)
{
    __shared__ int *pointer;
    int local = 1;
    if (THREAD == 0)
        pointer = &local;
    __syncthreads();
    *out = *pointer;
}
