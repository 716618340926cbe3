// Runs a grid, a block at a time. A thread runs until it ends or must wait, so threads drift as far
// apart as their barriers allow. One that never waits hands its stack straight to the next.
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <dlfcn.h>

#include "fibers.h"
#include "running.h"

uint3 threadIdx, blockIdx, blockDim, gridDim;
Running running;
const char double_name[] = "cuda double";

namespace {

constexpr int warp_size = 32;
constexpr unsigned long long poison_word = 0x0101010101010101ull * poison;

struct Thread {
    uint3 index;
    Range stack;
    void *resume;
    uint64_t place; // where it waits
    unsigned mask, source;
    unsigned long long value, result;
    unsigned ballot;
};

struct Warp {
    unsigned live, waiting;
};

struct Block {
    int count, started, live;
    int at_barrier, votes;
    uint64_t barrier_place;
    Warp warps[block_limit / warp_size];
    int ready[block_limit], ready_count; // a stack, so that a released warp runs on ahead of the others
} block;

Thread threads[block_limit];
int current;
bool reversed;
void *const *arguments;
void *host_resume;
CUresult outcome;
char fault_text[512];

int in_order(int position, int count) { return reversed ? count - 1 - position : position; }
unsigned lane_bit(int thread) { return 1u << thread % warp_size; }

void become(int thread)
{
    current = thread;
    threadIdx = threads[thread].index;
    running.stack = threads[thread].stack;
}

void start_thread(Range stack)
{
    int thread = in_order(block.started++, block.count);
    threads[thread].stack = stack;
    become(thread);
}

[[noreturn]] void run_threads();

// Goes to a thread that can run, or else back to the host.
void switch_away(void **save)
{
    if (block.ready_count > 0) {
        become(block.ready[--block.ready_count]);
    } else if (block.started < block.count) {
        start_thread(take_stack());
        threads[current].resume = first_frame(running.stack, run_threads);
    } else {
        return switch_stacks(save, &host_resume);
    }
    switch_stacks(save, &threads[current].resume);
}

void release_barrier_if_full()
{
    if (block.at_barrier == 0 || block.at_barrier < block.live)
        return;
    for (int position = block.count - 1; position >= 0; position--) {
        int thread = in_order(position, block.count);
        if (block.warps[thread / warp_size].live & lane_bit(thread)) {
            threads[thread].result = block.votes;
            threads[thread].value = block.live;
            block.ready[block.ready_count++] = thread;
        }
    }
    block.at_barrier = block.votes = 0;
}

// The given thread is waiting for its warp.
void release_lanes_if_full(int thread)
{
    Warp &warp = block.warps[thread / warp_size];
    Thread *lanes = threads + thread / warp_size * warp_size;
    unsigned group = threads[thread].mask & warp.live, ballot = 0;
    if (group & ~warp.waiting)
        return;
    for (unsigned rest = group; rest; rest &= rest - 1) {
        const Thread &lane = lanes[__builtin_ctz(rest)];
        if (lane.mask != threads[thread].mask)
            return;
        if (lane.place != threads[thread].place)
            fault(CUDA_ERROR_LAUNCH_FAILED, "and lane %d reach a shuffle or __syncwarp at different places", __builtin_ctz(rest));
        ballot |= lane.value ? rest & -rest : 0;
    }
    for (int position = warp_size - 1; position >= 0; position--) {
        int number = in_order(position, warp_size);
        if (!(group >> number & 1))
            continue;
        Thread &lane = lanes[number];
        lane.result = group >> lane.source & 1 ? lanes[lane.source].value : poison_word;
        lane.ballot = ballot;
        block.ready[block.ready_count++] = &lane - threads;
    }
    warp.waiting &= ~group;
}

// Nobody waits for a thread that has ended.
void end_thread()
{
    Warp &warp = block.warps[current / warp_size];
    warp.live &= ~lane_bit(current);
    block.live--;
    for (int lane = 0; lane < warp_size && warp.waiting; lane++)
        if (warp.waiting >> lane & 1)
            release_lanes_if_full(current / warp_size * warp_size + lane);
    release_barrier_if_full();
}

void run_threads()
{
    for (;;) {
        running.function->kernel->call(arguments);
        end_thread();
        if (block.ready_count > 0 || block.started == block.count)
            break;
        start_thread(running.stack);
    }
    spare_stack(running.stack);
    switch_away(&threads[current].resume);
    abort();
}

// Sums up the chain of calls within the kernel, so that a barrier in a helper counts once for each caller.
uint64_t place_of(void *frame_address)
{
    uint64_t place = 0;
    auto frame = static_cast<const uintptr_t *>(frame_address);
    for (; running.function->module->image.holds(frame[1], 1); frame = reinterpret_cast<const uintptr_t *>(frame[0]))
        place = place * 0x9e3779b97f4a7c15 + frame[1];
    return place;
}

const Thread &wait_for_lanes(uint64_t place, unsigned mask, unsigned long long value, unsigned source)
{
    if (!(mask & lane_bit(current)))
        fault(CUDA_ERROR_LAUNCH_FAILED, "is not in its own mask, %#x", mask);
    Thread &self = threads[current];
    self.place = place;
    self.mask = mask;
    self.value = value;
    self.source = source;
    block.warps[current / warp_size].waiting |= lane_bit(current);
    release_lanes_if_full(current);
    switch_away(&self.resume);
    return self;
}

void run_block()
{
    block.started = block.at_barrier = block.votes = block.ready_count = 0;
    block.live = block.count;
    for (int first = 0; first < block.count; first += warp_size)
        block.warps[first / warp_size] = {block.count - first < warp_size ? lane_bit(block.count) - 1 : ~0u, 0};
    memset(reinterpret_cast<void *>(running.shared.start), poison, running.shared.bytes);
    switch_away(&host_resume);
    if (!outcome && block.live > 0) {
        outcome = CUDA_ERROR_LAUNCH_FAILED;
        snprintf(fault_text, sizeof fault_text, "waits for ever: %d threads are at __syncthreads, and %d at a shuffle or __syncwarp",
                 block.at_barrier, block.live - block.at_barrier);
    }
}

Range shared_memory_of(CUmodule module)
{
    void *start;
    module->facts->touch_shared_memory();
    dlinfo(module->library, RTLD_DI_TLS_DATA, &start);
    return {uintptr_t(start), module->shared_bytes};
}

uint3 index_of(uint64_t number, uint3 extents)
{
    return {unsigned(number % extents.x), unsigned(number / extents.x % extents.y), unsigned(number / extents.x / extents.y)};
}

} // namespace

void run_grid(CUfunction function, uint3 grid, uint3 extents, void *const *values)
{
    reversed = runs_in_reverse();
    running = {function, {}, shared_memory_of(function->module)};
    arguments = values;
    gridDim = grid;
    blockDim = extents;
    block.count = extents.x * extents.y * extents.z;
    for (int thread = 0; thread < block.count; thread++)
        threads[thread].index = index_of(thread, extents);

    DeviceAccess access;
    DefaultArithmetic arithmetic;
    begin_snapshots();
    outcome = CUDA_SUCCESS;
    uint64_t blocks = uint64_t(grid.x) * grid.y * grid.z;
    for (uint64_t position = 0; position < blocks && !outcome; position++) {
        blockIdx = index_of(reversed ? blocks - 1 - position : position, grid);
        run_block();
    }
    if (outcome) {
        spare_all_stacks();
        refuse(outcome, "in %s, thread (%u,%u,%u) of block (%u,%u,%u) %s", function->name.c_str(), threadIdx.x,
               threadIdx.y, threadIdx.z, blockIdx.x, blockIdx.y, blockIdx.z, fault_text);
    }
}

void watch(uintptr_t address, size_t bytes, bool) { snapshot(address, bytes); }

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

int cuda_double_barrier(bool vote, int *voters)
{
    uint64_t place = place_of(__builtin_frame_address(0));
    if (block.at_barrier++ > 0 && place != block.barrier_place)
        fault(CUDA_ERROR_LAUNCH_FAILED, "and others reach __syncthreads at different places");
    block.barrier_place = place;
    block.votes += vote;
    Thread &self = threads[current];
    release_barrier_if_full();
    switch_away(&self.resume);
    if (voters)
        *voters = self.value;
    return self.result;
}

unsigned long long cuda_double_shuffle(unsigned mask, unsigned long long value, unsigned source)
{
    return wait_for_lanes(place_of(__builtin_frame_address(0)), mask, value, source).result;
}

unsigned cuda_double_ballot(unsigned mask, bool vote)
{
    return wait_for_lanes(place_of(__builtin_frame_address(0)), mask, vote, 0).ballot;
}

unsigned cuda_double_lane() { return current % warp_size; }

void cuda_double_trap(const char *reason) { fault(CUDA_ERROR_LAUNCH_FAILED, "stops at %s", reason); }
