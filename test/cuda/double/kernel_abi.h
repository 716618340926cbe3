// What compiled kernels and the double's driver share. It includes nothing, so that kernels compile fast.
#pragma once

struct uint3 {
    unsigned x, y, z;
};

namespace cuda_double {

// A module exports one of these for each kernel, as cuda_double_kernel_NAME.
struct Kernel {
    void (*call)(void *const *arguments);
    const unsigned *sizes; // of the arguments, ending with 0
    int most_threads;
};

// And one of these, as cuda_double_module.
struct ModuleFacts {
    int architecture, nvrtc_version;
    void (*touch_shared_memory)();
};

enum Space { local_space, shared_space, global_space };

} // namespace cuda_double

#pragma GCC visibility push(default)
extern "C" {

extern uint3 threadIdx, blockIdx, blockDim, gridDim;

// Gives how many threads passed a true vote, and in *voters how many took part.
int cuda_double_barrier(bool vote, int *voters);
// Waits for the lanes of the mask, and gives the value of the source lane.
unsigned long long cuda_double_shuffle(unsigned mask, unsigned long long value, unsigned source);
unsigned cuda_double_ballot(unsigned mask, bool vote);
unsigned cuda_double_lane();
[[noreturn]] void cuda_double_trap(const char *reason);

cuda_double::Space cuda_double_space(const volatile void *address);
void cuda_double_check_atomic(const void *address, unsigned long bytes);
void cuda_double_check_cached(const void *address, unsigned long bytes);
void __asan_loadN_noabort(const void *address, unsigned long bytes);
void __asan_storeN_noabort(const void *address, unsigned long bytes);
}
#pragma GCC visibility pop
