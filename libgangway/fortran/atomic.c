/* Atomic constructs in host code. They take the lock for the same types as kernels do. */

#define ATOMIC_SIZES(X) X(1, uint8_t) X(2, uint16_t) X(4, uint32_t) X(8, uint64_t)

FOR_FORTRAN void __gangway_atomic_load(const void *x, void *old, gw_word size)
{
    switch (size) {
#define LOAD(bytes, type)                                                                          \
    case bytes:                                                                                    \
        __atomic_load((const type *)x, (type *)old, __ATOMIC_SEQ_CST);                             \
        return;
        ATOMIC_SIZES(LOAD)
#undef LOAD
    }
    __gangway_lock();
    memcpy(old, x, (size_t)llabs(size));
    __gangway_unlock();
}

FOR_FORTRAN void __gangway_atomic_replace(void *x, void *old, void *new, gw_word size, gw_word *done)
{
    switch (size) {
#define REPLACE(bytes, type)                                                                       \
    case bytes:                                                                                    \
        *done = __atomic_compare_exchange((type *)x, (type *)old, (type *)new, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST); \
        return;
        ATOMIC_SIZES(REPLACE)
#undef REPLACE
    }
    size_t bytes = (size_t)llabs(size);
    __gangway_lock();
    *done = memcmp(x, old, bytes) == 0;
    memcpy(*done ? x : old, *done ? new : x, bytes);
    __gangway_unlock();
}
