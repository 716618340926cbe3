// The builtins of PZCL's kernels that Gangway uses.
#pragma once

#include "kernel_abi.h"
#include "kernel_maths.h"

#pragma GCC visibility push(default)
extern "C" {
// Levels are 0 for an element, 1 for a village, 2 for a city and 3 for the chip.
void pzcl_double_wait(int level, bool flushes);
void pzcl_double_atomic(const void *address, unsigned long bytes, bool writes);
void pz_atomic_flush();
void chgthread();
}
#pragma GCC visibility pop

#define PZCL_DOUBLE_UNCHECKED inline __attribute__((no_sanitize_address))

PZCL_DOUBLE_UNCHECKED int get_tid() { return threadIdx.x; }
PZCL_DOUBLE_UNCHECKED int get_maxtid() { return blockDim.x; }
PZCL_DOUBLE_UNCHECKED int get_pid() { return blockIdx.x; }
PZCL_DOUBLE_UNCHECKED int get_maxpid() { return gridDim.x; }

#if defined(__pezy_sc3__) || defined(__pezy_sc4s__)
inline void __builtin_pz_sync_lv(int level) { pzcl_double_wait(level - 2, false); }
#else
inline void __builtin_pz_sync_lv(int level) { pzcl_double_wait(level - 1, false); }
#endif
inline void sync_L1() { pzcl_double_wait(1, false); }
inline void sync_L2() { pzcl_double_wait(2, false); }
inline void sync() { pzcl_double_wait(3, false); }
inline void flush_L1() { pzcl_double_wait(1, true); }
inline void flush_L2() { pzcl_double_wait(2, true); }
inline void flush() { pzcl_double_wait(3, true); }

#define ATOMIC(name, T, result, ...)                                                               \
    PZCL_DOUBLE_UNCHECKED T pz_atomic_##name(T *p, ##__VA_ARGS__, T value)                         \
    {                                                                                              \
        pzcl_double_atomic(p, sizeof *p, true);                                                    \
        T old = *p;                                                                                \
        *p = result;                                                                               \
        return old;                                                                                \
    }
#define ATOMICS(T)                                                                                 \
    PZCL_DOUBLE_UNCHECKED T pz_atomic_load(T *p) { return pzcl_double_atomic(p, sizeof *p, false), *p; } \
    ATOMIC(add, T, old + value) ATOMIC(sub, T, old - value) ATOMIC(xchg, T, value)                 \
    ATOMIC(and, T, old & value) ATOMIC(or, T, old | value) ATOMIC(xor, T, old ^ value)             \
    ATOMIC(cmpxchg, T, old == expected ? value : old, T expected)
ATOMICS(unsigned) ATOMICS(unsigned long)
#undef ATOMICS
#undef ATOMIC
