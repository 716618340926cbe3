/* What CUDA has its own way of saying. */

#define GW_KERNEL(name, argument) extern "C" __global__ void name(argument)
#define GW_FUNCTION static __device__
#define GW_INLINE static __device__ __forceinline__
#define GW_SHARED __shared__
#define GW_GLOBAL
#define GW_CONSTANT const
#define GW_LANES _Pragma("unroll 1")
#define GW_DOUBLES
#define GW_OF_FLOAT(function) function##f
#define GW_SLOTS_TYPE void *
#define GW_SLOTS 0

typedef void *gw_address;

#define gw_axis(v, d) ((d) == 0 ? v.x : (d) == 1 ? v.y : v.z)
#define gw_thread_at(d) gw_axis(threadIdx, d)
#define gw_block_size(d) gw_axis(blockDim, d)
#define gw_block_at(d) gw_axis(blockIdx, d)
#define gw_grid_size(d) gw_axis(gridDim, d)

#define gw_bits_of_float(x) ((unsigned)__float_as_int(x))
#define gw_float_of_bits(x) __int_as_float((int)(x))
#define gw_bits_of_double(x) ((unsigned long)__double_as_longlong(x))
#define gw_double_of_bits(x) __longlong_as_double((long long)(x))
#define gw_leading_zeros(x) __clzll((long long)(x))
#define gw_ones(x) __popcll(x)

#if __CUDA_ARCH__ >= 350
#define gw_read_only(address) __ldg(address)
#else
#define gw_read_only(address) (*(address))
#endif

/* Atomics, which fault on a thread's own memory, and have no need to be atomic there. */

#define GW_ATOMIC(name, type, native, operation, plain) \
    GW_INLINE type gw_atomic_##name(type *word, type x) { \
        if (!__isLocal(word)) return operation((native *)word, (native)x); \
        type old = *word; \
        *word = plain; \
        return old; \
    }
#define GW_ATOMICS(bits, type, native) \
    GW_ATOMIC(swap##bits, type, native, atomicExch, x) \
    GW_ATOMIC(add##bits, type, native, atomicAdd, old + x) \
    GW_INLINE type gw_atomic_sub##bits(type *word, type x) { return gw_atomic_add##bits(word, -x); } \
    GW_INLINE type gw_atomic_load##bits(type *word) { return *(volatile type *)word; } \
    GW_INLINE type gw_atomic_replace##bits(type *word, type expected, type x) { \
        if (!__isLocal(word)) return atomicCAS((native *)word, (native)expected, (native)x); \
        *word = x; \
        return expected; \
    }
GW_ATOMICS(32, unsigned, unsigned)
GW_ATOMICS(64, unsigned long, unsigned long long)
GW_ATOMIC(and32, unsigned, unsigned, atomicAnd, old & x)
GW_ATOMIC(or32, unsigned, unsigned, atomicOr, old | x)
GW_ATOMIC(xor32, unsigned, unsigned, atomicXor, old ^ x)

/* An addition by retries. One that changes nothing needs no store. */
#define GW_RETRIED_ADD(name, T, Bits, bits) \
    GW_INLINE T gw_atomic_##name(T *word, T x) { \
        for (Bits seen = gw_atomic_load##bits((Bits *)word);;) { \
            Bits old = seen, sum = gw_bits_of_##T(gw_##T##_of_bits(old) + x); \
            if (sum == old || (seen = gw_atomic_replace##bits((Bits *)word, old, sum)) == old) return gw_##T##_of_bits(old); \
        } \
    }

/* The GPU's own addition of floats takes subnormal numbers for zero. From this size on, an addend neither feels
 * one nor leaves one. */
GW_ATOMIC(add_large32, float, float, atomicAdd, old + x)
GW_RETRIED_ADD(add_small32, float, unsigned, 32)
GW_INLINE float gw_atomic_add_real32(float *word, float x) {
    return fabsf(x) >= 0x1p-100f ? gw_atomic_add_large32(word, x) : gw_atomic_add_small32(word, x);
}
#if __CUDA_ARCH__ >= 600
GW_ATOMIC(add_real64, double, double, atomicAdd, old + x)
#else
GW_RETRIED_ADD(add_real64, double, unsigned long, 64)
#endif
#define gw_fence() __threadfence()

/* Teams. A block is whole warps, and a worker is one warp or else the whole block. */

#define gw_worker_is_warp() (blockDim.x == 32)
#define gw_team_wait_gang() __syncthreads()
#define gw_team_wait_worker() (gw_worker_is_warp() ? __syncwarp() : __syncthreads())

template <class T> union gw_pieces {
    T value;
    unsigned piece[(sizeof(T) + 3) / 4];
};

/* Gives the value from some lanes up, or for 0 that of the warp's first lane. */
template <class T> GW_INLINE T gw_shuffle(T x, int up) {
    gw_pieces<T> all = {x};
    for (unsigned i = 0; i < sizeof all / 4; i++)
        all.piece[i] = up ? __shfl_down_sync(~0u, all.piece[i], up) : __shfl_sync(~0u, all.piece[i], 0);
    return all.value;
}

/* Room for one value of each warp. */
template <class T> GW_INLINE T *gw_slots() {
    __shared__ T slots[32];
    return slots;
}

#define gw_reduce(in_warp, T, x, other, combined) \
    do { \
        for (int gw_up = 16; gw_up > 0; gw_up /= 2) other = gw_shuffle(x, gw_up), x = combined; \
        if (in_warp) { \
            x = gw_shuffle(x, 0); \
            break; \
        } \
        if (gw_thread() % 32 == 0) gw_slots<T>()[gw_thread() / 32] = x; \
        __syncthreads(); \
        x = gw_slots<T>()[0]; \
        for (int gw_warp = 1; gw_warp < gw_threads() / 32; gw_warp++) other = gw_slots<T>()[gw_warp], x = combined; \
        __syncthreads(); \
    } while (0)
#define gw_team_reduce_gang(context, T, x, other, combined) gw_reduce(gw_threads() == 32, T, x, other, combined)
#define gw_team_reduce_worker(context, T, x, other, combined) gw_reduce(gw_worker_is_warp(), T, x, other, combined)

#define gw_broadcast(in_warp, T, x) \
    do { \
        if (in_warp) { \
            x = gw_shuffle(x, 0); \
            break; \
        } \
        if (gw_thread() == 0) *gw_slots<T>() = x; \
        __syncthreads(); \
        x = *gw_slots<T>(); \
        __syncthreads(); \
    } while (0)
#define gw_team_broadcast_gang(context, T, x) gw_broadcast(gw_threads() == 32, T, x)
#define gw_team_broadcast_worker(context, T, x) gw_broadcast(gw_worker_is_warp(), T, x)
