// What the files of the double's driver share. One lock covers all of it, kernels included.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "api.h"
#include "kernel_abi.h"

constexpr int poison = 0xe5;
constexpr int processors = 4, resident_threads = 2048, block_limit = 1024;
constexpr uint3 block_limits = {1024, 1024, 64}, grid_limits = {2147483647, 65535, 65535};

struct Range {
    uintptr_t start;
    size_t bytes;
    bool holds(uintptr_t address, size_t size) const { return address - start < bytes && size <= bytes - (address - start); }
};

struct CUstream_st {
    CUcontext context;
    bool blocking;
    std::deque<std::function<void()>> work{};
    uint64_t done = 0;
    uint64_t last_poll = 0;
};

// The primary context of a device. There are no others.
struct CUctx_st {
    int device;
    int references = 0;
    CUresult fault = CUDA_SUCCESS; // of earlier work, which every later call reports
    size_t stack_bytes = 1024, used_bytes = 0;
    CUstream_st default_stream{this, true};
    std::set<CUstream> streams{};
    std::set<CUevent> events{};
    std::set<CUmodule> modules{};
};

struct CUmod_st {
    CUcontext context;
    void *library;
    int file;
    Range image;
    size_t shared_bytes;
    const cuda_double::ModuleFacts *facts;
};

struct CUfunc_st {
    CUmodule module;
    std::string name;
    const cuda_double::Kernel *kernel;
};

// context.cc

// Thrown to end a call of the API, or a piece of queued work, with this result.
struct Refusal {
    CUresult result;
};
// Also prints why, since a program's own fault is the usual cause.
[[noreturn]] void refuse(CUresult result, const char *format, ...) __attribute__((format(printf, 2, 3)));
CUresult serve(const char *name, const std::function<void()> &body);
#define SERVE(...) return serve(__func__, [&] { __VA_ARGS__; })

int setting(const char *name, int unset);
int architecture();
int driver_version();
size_t total_memory();
CUcontext current_context();
std::vector<CUcontext> &all_contexts();
extern thread_local bool in_host_function;

// memory.cc

struct Allocation {
    Range range;
    CUcontext context;
};
const Allocation *find_allocation(uintptr_t address, size_t bytes);
bool is_device_address(uintptr_t address);
const Range *find_pinned(uintptr_t address);
void free_memory_of(CUcontext context);

// Device memory can be touched only while one of these lives.
struct DeviceAccess {
    DeviceAccess();
    ~DeviceAccess();
};

// Device memory as it was when the running kernel began. To watch for stores would not do, because GCC
// checks only the load of `x++`.
void begin_snapshots();
void snapshot(uintptr_t address, size_t bytes);
bool differs_from_snapshot(uintptr_t address, size_t bytes);

// streams.cc

CUstream find_stream(CUstream handle);
void submit(CUstream stream, std::function<void()> work);
void finish(CUstream stream);

// modules.cc

void unload_module(CUmodule module);

// threads.cc, or pzcl/elements.cc

extern const char double_name[];
void run_grid(CUfunction function, uint3 grid, uint3 block, void *const *arguments);
