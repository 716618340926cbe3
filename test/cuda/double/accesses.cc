// Checks each access that a kernel makes. GCC's -fsanitize=kernel-address calls these functions.
#include "running.h"

namespace {

void check_elsewhere(uintptr_t address, size_t bytes, bool writes)
{
    if (running.function->module->image.holds(address, bytes) || find_pinned(address))
        return;
    const char *where = find_allocation(address, bytes) ? "another GPU's memory"
                        : is_device_address(address)    ? "outside every live allocation"
                                                        : "the host's or another thread's memory";
    fault(CUDA_ERROR_ILLEGAL_ADDRESS, "%s %zu bytes at %#lx, which is %s", writes ? "writes" : "reads", bytes, address, where);
}

inline void check(const void *pointer, size_t bytes, size_t alignment, bool writes)
{
    uintptr_t address = uintptr_t(pointer);
    if (!running.stack.holds(address, bytes) && !running.shared.holds(address, bytes)) {
        const Allocation *allocation = find_allocation(address, bytes);
        if (!allocation || allocation->context != running.function->module->context)
            check_elsewhere(address, bytes, writes);
        else
            watch(address, bytes, writes);
    }
    if (address & (alignment - 1))
        fault(CUDA_ERROR_MISALIGNED_ADDRESS, "uses %zu bytes at the misaligned address %#lx", bytes, address);
}

} // namespace

cuda_double::Space cuda_double_space(const volatile void *pointer)
{
    if (running.stack.holds(uintptr_t(pointer), 1))
        return cuda_double::local_space;
    return running.shared.holds(uintptr_t(pointer), 1) ? cuda_double::shared_space : cuda_double::global_space;
}

void cuda_double_check_atomic(const void *address, unsigned long bytes)
{
    if (cuda_double_space(address) == cuda_double::local_space)
        fault(CUDA_ERROR_INVALID_ADDRESS_SPACE, "makes an atomic access to local memory");
    check(address, bytes, bytes, true);
}

void cuda_double_check_cached(const void *address, unsigned long bytes)
{
    if (cuda_double_space(address) != cuda_double::global_space)
        fault(CUDA_ERROR_INVALID_ADDRESS_SPACE, "applies __ldg to local or shared memory");
    check(address, bytes, bytes, false);
    if (is_device_address(uintptr_t(address)) && differs_from_snapshot(uintptr_t(address), bytes))
        fault(CUDA_ERROR_LAUNCH_FAILED, "applies __ldg to %p, which this kernel has changed", address);
}

// GCC also uses the 16-byte calls for pairs of words.
#define CHECKS(bytes, alignment)                                                                   \
    EXPORT void __asan_load##bytes##_noabort(const void *address) { check(address, bytes, alignment, false); } \
    EXPORT void __asan_store##bytes##_noabort(const void *address) { check(address, bytes, alignment, true); }
CHECKS(1, 1) CHECKS(2, 2) CHECKS(4, 4) CHECKS(8, 8) CHECKS(16, 8)

void __asan_loadN_noabort(const void *address, unsigned long bytes)
{
    if (bytes)
        check(address, bytes, 1, false);
}

void __asan_storeN_noabort(const void *address, unsigned long bytes)
{
    if (bytes)
        check(address, bytes, 1, true);
}

// Called before a function that does not return, to clear records that we do not keep.
EXPORT void __asan_handle_no_return() {}
