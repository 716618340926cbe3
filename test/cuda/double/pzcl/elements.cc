// Runs all the threads of a launch together, since a sync can wait for any of them. Each runs until it
// ends, waits or yields.
#include <cstdarg>
#include <cstdio>

#include "../fibers.h"
#include "../running.h"
#include "pzcl.h"

uint3 threadIdx, blockIdx, blockDim, gridDim;
Running running;
const char double_name[] = "pzcl double";

namespace {

struct Thread {
    Range stack; // empty until it starts
    void *resume;
    bool flushed, has_atomics; // since its last access to device memory
};

struct Barrier {
    int waiting;
    bool flushes;
};

Thread threads[most_elements * element_threads];
Barrier barriers[levels][most_elements];
auto &ready = *new std::deque<int>;
int count, current, live;
bool reversed;
void *const *arguments;
void *host_resume;
CUresult outcome;
char fault_text[512];

// Released threads go first, so that elements drift as far apart as their waits allow.
void release(int first, int end)
{
    for (int i = first; i < end; i++)
        ready.push_front(reversed ? i : first + end - 1 - i);
}

[[noreturn]] void run_thread();

void switch_away(void **save)
{
    if (ready.empty())
        return switch_stacks(save, &host_resume);
    current = ready.front();
    ready.pop_front();
    Thread &next = threads[current];
    if (next.stack.bytes == 0) {
        next.stack = take_stack();
        next.resume = first_frame(next.stack, run_thread);
    }
    threadIdx.x = current % element_threads;
    blockIdx.x = current / element_threads;
    running.stack = next.stack;
    switch_stacks(save, &next.resume);
}

void run_thread()
{
    running.function->kernel->call(arguments);
    if (!threads[current].flushed)
        fault(CUDA_ERROR_LAUNCH_FAILED, "ends without a flush");
    if (threads[current].has_atomics)
        fault(CUDA_ERROR_LAUNCH_FAILED, "ends without pz_atomic_flush");
    live--;
    switch_away(&threads[current].resume);
    abort();
}

} // namespace

void run_grid(CUfunction function, uint3 grid, uint3 block, void *const *values)
{
    running = {function, {}, {}};
    reversed = runs_in_reverse();
    arguments = values;
    gridDim = grid;
    blockDim = block;
    live = count = grid.x * element_threads;
    std::fill_n(threads, count, Thread{});
    for (Barrier *level : barriers)
        std::fill_n(level, grid.x, Barrier{});
    ready.clear();
    release(0, count);
    empty_caches();
    outcome = CUDA_SUCCESS;

    DeviceAccess access;
    DefaultArithmetic arithmetic;
    switch_away(&host_resume);
    spare_all_stacks();
    const char *name = function->name.c_str() + sizeof "entry";
    if (outcome)
        refuse(outcome, "in pzc_%s, thread %u of element %u %s", name, threadIdx.x, blockIdx.x, fault_text);
    if (live > 0)
        refuse(CUDA_ERROR_LAUNCH_FAILED, "in pzc_%s, %d threads wait for ever at a sync or flush", name, live);
}

void fault(CUresult result, const char *format, ...)
{
    va_list list;
    va_start(list, format);
    vsnprintf(fault_text, sizeof fault_text, format, list);
    va_end(list);
    outcome = result;
    switch_stacks(&threads[current].resume, &host_resume);
    abort();
}

void watch(uintptr_t address, size_t bytes, bool writes)
{
    threads[current].flushed = false;
    note_plain_access(blockIdx.x, address, bytes, writes);
}

EXPORT void pzcl_double_wait(int level, bool flushes)
{
    int group = blockIdx.x >> group_shifts[level], size = element_threads << group_shifts[level];
    int first = group * size, end = std::min(first + size, count);
    Barrier &barrier = barriers[level][group];
    if (barrier.waiting++ > 0 && barrier.flushes != flushes)
        fault(CUDA_ERROR_LAUNCH_FAILED, "and others wait for ever: some at a sync, and some at a flush");
    barrier.flushes = flushes;
    threads[current].flushed |= flushes && level == whole_chip;
    if (barrier.waiting == end - first) {
        barrier.waiting = 0;
        if (flushes)
            flush_caches(level, group);
        release(first, end);
    }
    switch_away(&threads[current].resume);
}

// A thread goes behind the others of its own element that can run.
EXPORT void chgthread()
{
    auto place = ready.begin();
    while (place != ready.end() && *place / element_threads == current / element_threads)
        ++place;
    ready.insert(place, current);
    switch_away(&threads[current].resume);
}

EXPORT void pzcl_double_atomic(const void *pointer, unsigned long bytes, bool writes)
{
    uintptr_t address = uintptr_t(pointer);
    const Allocation *allocation = find_allocation(address, bytes);
    if (!allocation || allocation->context != running.function->module->context || address % bytes != 0)
        fault(CUDA_ERROR_ILLEGAL_ADDRESS, "makes an atomic access to %#lx, which is not an aligned word of device memory", address);
    threads[current].has_atomics |= writes;
    note_atomic_access(address, bytes, writes);
}

EXPORT void pz_atomic_flush() { threads[current].has_atomics = false; }
