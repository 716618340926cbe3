/* What host code calls when it is compiled with -fsanitize=thread. That sanitizer's own library is not linked. */

#define HOOK(name, bytes, access)                                                                  \
    EXPORTED void __tsan_##name##bytes(void *address)                                              \
    {                                                                                              \
        watch_scalar(NULL, CALLER, address, bytes, access);                                        \
    }
#define HOOKS(bytes)                                                                               \
    HOOK(read, bytes, READS)                                                                       \
    HOOK(write, bytes, WRITES)                                                                     \
    HOOK(unaligned_read, bytes, READS)                                                             \
    HOOK(unaligned_write, bytes, WRITES)
HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)

EXPORTED void __tsan_read_range(void *address, size_t bytes)
{
    watch_range(CALLER, address, bytes, COPIES);
}

EXPORTED void __tsan_write_range(void *address, size_t bytes)
{
    watch_range(CALLER, address, bytes, WRITES);
}

EXPORTED void __tsan_init(void) {}
EXPORTED void __tsan_func_entry(void) {}
EXPORTED void __tsan_vptr_read(void) {}
EXPORTED void __tsan_vptr_update(void) {}
EXPORTED void __tsan_ignore_thread_begin(void) {}
EXPORTED void __tsan_ignore_thread_end(void) {}

/* Checked code keeps frame pointers, so ours leads to that of the function that is returning. */
EXPORTED void __tsan_func_exit(void)
{
    uintptr_t frame = *(const uintptr_t *)__builtin_frame_address(0);
    if (checking.lowest_local && checking.lowest_local < frame && frame < checking.stack_top)
        forget_locals(frame);
}

/* Atomic operations are handed over whole. Each is made in the strongest order. */

#define FETCHING(bits, name, builtin)                                                              \
    EXPORTED uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t *target, uint##bits##_t value) \
    {                                                                                              \
        watch_scalar(NULL, CALLER, target, sizeof *target, WRITES);                                \
        return builtin(target, value, __ATOMIC_SEQ_CST);                                           \
    }
#define COMPARING(bits, name)                                                                      \
    EXPORTED int __tsan_atomic##bits##_##name(uint##bits##_t *target, uint##bits##_t *old, uint##bits##_t value) \
    {                                                                                              \
        watch_scalar(NULL, CALLER, target, sizeof *target, WRITES);                                \
        return __atomic_compare_exchange_n(target, old, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST); \
    }
#define ATOMICS(bits)                                                                              \
    FETCHING(bits, store, __atomic_exchange_n)                                                     \
    FETCHING(bits, exchange, __atomic_exchange_n)                                                  \
    FETCHING(bits, fetch_add, __atomic_fetch_add)                                                  \
    FETCHING(bits, fetch_sub, __atomic_fetch_sub)                                                  \
    FETCHING(bits, fetch_and, __atomic_fetch_and)                                                  \
    FETCHING(bits, fetch_or, __atomic_fetch_or)                                                    \
    FETCHING(bits, fetch_xor, __atomic_fetch_xor)                                                  \
    FETCHING(bits, fetch_nand, __atomic_fetch_nand)                                                \
    COMPARING(bits, compare_exchange_strong)                                                       \
    COMPARING(bits, compare_exchange_weak)                                                         \
    EXPORTED uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(uint##bits##_t *target, uint##bits##_t old, uint##bits##_t value) \
    {                                                                                              \
        watch_scalar(NULL, CALLER, target, sizeof *target, WRITES);                                \
        return __sync_val_compare_and_swap(target, old, value);                                    \
    }                                                                                              \
    EXPORTED uint##bits##_t __tsan_atomic##bits##_load(uint##bits##_t *source)                     \
    {                                                                                              \
        watch_scalar(NULL, CALLER, source, sizeof *source, READS);                                 \
        return __atomic_load_n(source, __ATOMIC_SEQ_CST);                                          \
    }
ATOMICS(8)
ATOMICS(16)
ATOMICS(32)
ATOMICS(64)

EXPORTED void __tsan_atomic_thread_fence(void)
{
    atomic_thread_fence(memory_order_seq_cst);
}

EXPORTED void __tsan_atomic_signal_fence(void) {}
