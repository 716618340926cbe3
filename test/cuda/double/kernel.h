// CUDA C++ for the host's compiler, which reads this before each source. Overloads are only those that
// CUDA has, so that source which NVRTC would refuse tends to be refused here too.
#pragma once

#include "kernel_abi.h"
#include "kernel_entry.h"
#include "kernel_maths.h"

typedef unsigned long size_t;
typedef long ptrdiff_t;

// nvrtc.cc finds kernels and their bounds by the two attributes that GCC does not know.
#define __global__ __attribute__((cuda_double_global, visibility("default")))
#define __launch_bounds__(...) __attribute__((cuda_double_bounds(__VA_ARGS__)))
#define __device__
#define __host__
#define __constant__
#define __grid_constant__
#define __forceinline__ inline __attribute__((always_inline))
#define __noinline__ __attribute__((noinline))
#define __align__(n) __attribute__((aligned(n)))
#define __builtin_assume(condition) ((condition) ? (void)0 : cuda_double_trap("a false __builtin_assume"))
// Blocks run one at a time, and this gathers their variables where the driver can find and poison them.
#define __shared__ thread_local

constexpr int warpSize = 32;

struct __align__(8) int2 { int x, y; };
struct __align__(16) int4 { int x, y, z, w; };
struct __align__(8) float2 { float x, y; };
struct __align__(16) float4 { float x, y, z, w; };
struct __align__(16) double2 { double x, y; };

extern "C" int printf(const char *, ...);

namespace cuda_double {

inline unsigned segment_of(unsigned lane, int width)
{
    if (width < 1 || width > warpSize || (width & (width - 1)))
        cuda_double_trap("a shuffle whose width is not a power of two up to 32");
    return lane & -width;
}

template <class T> T shuffle(unsigned mask, T value, unsigned source)
{
    unsigned long long bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value);
    bits = cuda_double_shuffle(mask, bits, source);
    __builtin_memcpy(&value, &bits, sizeof value);
    return value;
}

// A lane keeps its own value if the source lies outside its segment.
template <class T> T shuffle_within(unsigned mask, T value, unsigned source, int width)
{
    unsigned lane = cuda_double_lane();
    return shuffle(mask, value, segment_of(source, width) == segment_of(lane, width) ? source : lane);
}

constexpr int most_threads(int bound = 1024, int = 0, int = 0) { return bound; }

inline thread_local char shared_anchor;
inline void touch_shared_memory() { *(volatile char *)&shared_anchor = 0; }

} // namespace cuda_double

inline void __syncthreads() { cuda_double_barrier(false, nullptr); }
inline int __syncthreads_count(int vote) { return cuda_double_barrier(vote, nullptr); }
inline int __syncthreads_or(int vote) { return cuda_double_barrier(vote, nullptr) > 0; }
inline int __syncthreads_and(int vote)
{
    int voters, votes = cuda_double_barrier(vote, &voters);
    return votes == voters;
}
inline void __syncwarp(unsigned mask = ~0u) { cuda_double_ballot(mask, false); }
inline unsigned __ballot_sync(unsigned mask, int vote) { return cuda_double_ballot(mask, vote); }
inline int __any_sync(unsigned mask, int vote) { return cuda_double_ballot(mask, vote) != 0; }
inline int __all_sync(unsigned mask, int vote) { return cuda_double_ballot(mask, !vote) == 0; }

// One thread runs at a time, so every write is seen at once.
inline void __threadfence() {}
inline void __threadfence_block() {}
inline void __threadfence_system() {}
inline void __nanosleep(unsigned) {}
[[noreturn]] inline void __trap() { cuda_double_trap("__trap"); }

inline unsigned __isLocal(const void *p) { return cuda_double_space(p) == cuda_double::local_space; }
inline unsigned __isShared(const void *p) { return cuda_double_space(p) == cuda_double::shared_space; }
inline unsigned __isGlobal(const void *p) { return cuda_double_space(p) == cuda_double::global_space; }

inline void *memcpy(void *to, const void *from, size_t bytes)
{
    __asan_loadN_noabort(from, bytes);
    __asan_storeN_noabort(to, bytes);
    return __builtin_memcpy(to, from, bytes);
}

inline void *memset(void *to, int byte, size_t bytes)
{
    __asan_storeN_noabort(to, bytes);
    return __builtin_memset(to, byte, bytes);
}

#define SHUFFLES(T)                                                                                \
    inline T __shfl_sync(unsigned mask, T value, int source, int width = 32)                       \
    { return cuda_double::shuffle(mask, value, cuda_double::segment_of(cuda_double_lane(), width) + (source & (width - 1))); } \
    inline T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32)                \
    { return cuda_double::shuffle_within(mask, value, cuda_double_lane() - (delta & 31), width); } \
    inline T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = 32)              \
    { return cuda_double::shuffle_within(mask, value, cuda_double_lane() + (delta & 31), width); } \
    inline T __shfl_xor_sync(unsigned mask, T value, int bits, int width = 32)                     \
    {                                                                                              \
        unsigned lane = cuda_double_lane(), source = lane ^ (bits & 31);                           \
        return cuda_double::shuffle(mask, value, source < cuda_double::segment_of(lane, width) + width ? source : lane); \
    }
SHUFFLES(int) SHUFFLES(unsigned) SHUFFLES(long) SHUFFLES(unsigned long) SHUFFLES(long long)
SHUFFLES(unsigned long long) SHUFFLES(float) SHUFFLES(double)
#undef SHUFFLES

#define LDG(T) inline T __ldg(const T *p) { return cuda_double_check_cached(p, sizeof *p), *p; }
LDG(char) LDG(signed char) LDG(unsigned char) LDG(short) LDG(unsigned short) LDG(int) LDG(unsigned)
LDG(long) LDG(unsigned long) LDG(long long) LDG(unsigned long long) LDG(float) LDG(double)
LDG(int2) LDG(int4) LDG(float2) LDG(float4) LDG(double2)
#undef LDG

#define ATOMIC(name, T, result, ...)                                                               \
    inline T name(T *p, ##__VA_ARGS__, T value)                                                    \
    {                                                                                              \
        cuda_double_check_atomic(p, sizeof *p);                                                    \
        T old = *p;                                                                                \
        *p = result;                                                                               \
        return old;                                                                                \
    }
#define INTEGER_ATOMICS(T)                                                                         \
    ATOMIC(atomicAdd, T, 0ull + old + value) ATOMIC(atomicExch, T, value)                          \
    ATOMIC(atomicAnd, T, old & value) ATOMIC(atomicOr, T, old | value) ATOMIC(atomicXor, T, old ^ value) \
    ATOMIC(atomicMin, T, min(old, value)) ATOMIC(atomicMax, T, max(old, value))                    \
    ATOMIC(atomicCAS, T, old == expected ? value : old, T expected)
INTEGER_ATOMICS(int) INTEGER_ATOMICS(unsigned) INTEGER_ATOMICS(unsigned long long)
ATOMIC(atomicSub, int, 0u + old - value) ATOMIC(atomicSub, unsigned, old - value)
ATOMIC(atomicInc, unsigned, old >= value ? 0 : old + 1)
ATOMIC(atomicDec, unsigned, old == 0 || old > value ? value : old - 1)
ATOMIC(atomicMin, long long, min(old, value)) ATOMIC(atomicMax, long long, max(old, value))
ATOMIC(atomicAnd, long long, old & value) ATOMIC(atomicOr, long long, old | value)
ATOMIC(atomicXor, long long, old ^ value)
#define FLUSHED(x) (__builtin_fabsf(x) < 0x1p-126f ? 0.0f : (x)) // as a GPU's atomic addition does
ATOMIC(atomicAdd, float, FLUSHED(FLUSHED(old) + FLUSHED(value)))
#undef FLUSHED
ATOMIC(atomicExch, float, value)
#if __CUDA_ARCH__ >= 600
ATOMIC(atomicAdd, double, old + value)
#endif
#if __CUDA_ARCH__ >= 700
ATOMIC(atomicCAS, unsigned short, old == expected ? value : old, unsigned short expected)
#endif
#undef INTEGER_ATOMICS
#undef ATOMIC
