// Device memory, which host code cannot touch, and pinned host memory.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <sys/mman.h>

#include "driver.h"

namespace {

constexpr size_t page_bytes = 4096, arena_bytes = size_t(32) << 30, page_count = arena_bytes / page_bytes;
constexpr size_t alignment = 256; // all that CUDA promises, so no more is given

// All devices share one arena, as real ones share one address space. Addresses go round it, so that a
// freed one stays invalid for long.
char *arena;
Allocation **owners; // by page
size_t next_page, highest_page;
int protection_key;

char *snapshots;           // each page of the arena, as it was before the running kernel touched it
uint64_t *snapshot_kernel; // by page
uint64_t kernel_count;

auto &allocations = *new std::map<uintptr_t, Allocation>;
auto &pinned = *new std::map<uintptr_t, Allocation>;

void *reserve(size_t bytes, int protection)
{
    void *memory = mmap(nullptr, bytes, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        refuse(CUDA_ERROR_OUT_OF_MEMORY, "cannot reserve %zu bytes of address space", bytes);
    return memory;
}

void open_arena()
{
    owners = static_cast<Allocation **>(reserve(page_count * sizeof *owners, PROT_READ | PROT_WRITE));
    snapshots = static_cast<char *>(reserve(arena_bytes, PROT_READ | PROT_WRITE));
    snapshot_kernel = static_cast<uint64_t *>(reserve(page_count * sizeof *snapshot_kernel, PROT_READ | PROT_WRITE));
    arena = static_cast<char *>(reserve(arena_bytes, PROT_NONE));
    // A protection key is switched per thread and at no cost, but not every machine has them.
    protection_key = setting("CUDA_DOUBLE_KEYS", 1) ? pkey_alloc(0, PKEY_DISABLE_ACCESS) : -1;
    if (protection_key >= 0)
        pkey_mprotect(arena, arena_bytes, PROT_READ | PROT_WRITE, protection_key);
}

void allow_access(bool allowed)
{
    if (arena && protection_key >= 0)
        pkey_set(protection_key, allowed ? 0 : PKEY_DISABLE_ACCESS);
    else if (arena)
        mprotect(arena, highest_page * page_bytes, allowed ? PROT_READ | PROT_WRITE : PROT_NONE);
}

size_t offset_of(uintptr_t address) { return address - uintptr_t(arena); }

// With a page to spare, so that running off the end never lands in a neighbour.
size_t pages_for(size_t bytes) { return (alignment + bytes) / page_bytes + 2; }

size_t find_free_pages(size_t count)
{
    for (size_t tried = 0, run = 0; tried < 2 * page_count; tried++) {
        if (next_page == page_count)
            next_page = run = 0;
        run = owners[next_page++] ? 0 : run + 1;
        if (run == count)
            return next_page - count;
    }
    throw Refusal{CUDA_ERROR_OUT_OF_MEMORY};
}

uintptr_t allocate(CUcontext context, size_t bytes)
{
    if (bytes == 0)
        refuse(CUDA_ERROR_INVALID_VALUE, "the size is 0");
    if (bytes > total_memory() - context->used_bytes)
        throw Refusal{CUDA_ERROR_OUT_OF_MEMORY};
    if (!arena)
        open_arena();
    size_t first = find_free_pages(pages_for(bytes));
    highest_page = std::max(highest_page, next_page);
    uintptr_t address = uintptr_t(arena) + first * page_bytes + alignment;
    std::fill_n(owners + first, pages_for(bytes), &(allocations[address] = {{address, bytes}, context}));
    context->used_bytes += bytes;
    DeviceAccess access;
    memset(reinterpret_cast<void *>(address), poison, bytes);
    return address;
}

void release(uintptr_t address)
{
    auto found = allocations.find(address);
    if (found == allocations.end())
        refuse(CUDA_ERROR_INVALID_VALUE, "%#lx is not allocated", address);
    size_t first = offset_of(address) / page_bytes, count = pages_for(found->second.range.bytes);
    std::fill_n(owners + first, count, nullptr);
    madvise(arena + first * page_bytes, count * page_bytes, MADV_DONTNEED);
    madvise(snapshots + first * page_bytes, count * page_bytes, MADV_DONTNEED);
    found->second.context->used_bytes -= found->second.range.bytes;
    allocations.erase(found);
}

void *pin(size_t bytes)
{
    CUcontext context = current_context();
    size_t total = bytes;
    for (auto &each : pinned)
        total += each.second.range.bytes;
    if (total > size_t(setting("CUDA_DOUBLE_PINNED_MEGABYTES", 4096)) << 20)
        throw Refusal{CUDA_ERROR_OUT_OF_MEMORY};
    void *memory = memset(reserve(bytes, PROT_READ | PROT_WRITE), poison, bytes);
    pinned[uintptr_t(memory)] = {{uintptr_t(memory), bytes}, context};
    return memory;
}

void unpin(uintptr_t address)
{
    auto found = pinned.find(address);
    if (found == pinned.end())
        refuse(CUDA_ERROR_INVALID_VALUE, "%#lx is not pinned", address);
    munmap(reinterpret_cast<void *>(address), found->second.range.bytes);
    pinned.erase(found);
}

void describe_pointer(CUpointer_attribute attribute, void *value, uintptr_t address)
{
    const Allocation *device = find_allocation(address, 1);
    const Range *range = device ? &device->range : find_pinned(address);
    if (attribute == CU_POINTER_ATTRIBUTE_MEMORY_TYPE)
        *static_cast<unsigned *>(value) = device ? int(CU_MEMORYTYPE_DEVICE) : range ? int(CU_MEMORYTYPE_HOST) : 0;
    else if (attribute == CU_POINTER_ATTRIBUTE_RANGE_START_ADDR)
        *static_cast<CUdeviceptr *>(value) = range ? range->start : 0;
    else if (attribute == CU_POINTER_ATTRIBUTE_RANGE_SIZE)
        *static_cast<size_t *>(value) = range ? range->bytes : 0;
    else
        refuse(CUDA_ERROR_NOT_SUPPORTED, "attribute %d is not modelled", int(attribute));
}

} // namespace

DeviceAccess::DeviceAccess() { allow_access(true); }
DeviceAccess::~DeviceAccess() { allow_access(false); }

bool is_device_address(uintptr_t address) { return arena && offset_of(address) < arena_bytes; }

const Allocation *find_allocation(uintptr_t address, size_t bytes)
{
    const Allocation *owner = is_device_address(address) ? owners[offset_of(address) / page_bytes] : nullptr;
    return owner && owner->range.holds(address, bytes) ? owner : nullptr;
}

const Range *find_pinned(uintptr_t address)
{
    auto after = pinned.upper_bound(address);
    if (after == pinned.begin())
        return nullptr;
    const Range &range = std::prev(after)->second.range;
    return range.holds(address, 1) ? &range : nullptr;
}

void free_memory_of(CUcontext context)
{
    for (auto [address, allocation] : std::map(allocations))
        if (allocation.context == context)
            release(address);
    for (auto [address, allocation] : std::map(pinned))
        if (allocation.context == context)
            unpin(address);
}

void begin_snapshots() { kernel_count++; }

void snapshot(uintptr_t address, size_t bytes)
{
    for (size_t page = offset_of(address) / page_bytes; page * page_bytes < offset_of(address) + bytes; page++) {
        if (snapshot_kernel[page] != kernel_count)
            memcpy(snapshots + page * page_bytes, arena + page * page_bytes, page_bytes);
        snapshot_kernel[page] = kernel_count;
    }
}

bool differs_from_snapshot(uintptr_t address, size_t bytes)
{
    return memcmp(snapshots + offset_of(address), arena + offset_of(address), bytes) != 0;
}

EXPORT CUresult cuMemAlloc_v2(CUdeviceptr *address, size_t bytes) { SERVE(*address = allocate(current_context(), bytes)); }

// The real ones may wait for queued work, but do not promise to.
EXPORT CUresult cuMemFree_v2(CUdeviceptr address) { SERVE(current_context(), release(address)); }
EXPORT CUresult cuMemFreeHost(void *memory) { SERVE(current_context(), unpin(uintptr_t(memory))); }

EXPORT CUresult cuMemHostAlloc(void **memory, size_t bytes, unsigned) { SERVE(*memory = pin(bytes)); }
EXPORT CUresult cuMemAllocHost_v2(void **memory, size_t bytes) { SERVE(*memory = pin(bytes)); }

EXPORT CUresult cuMemGetInfo_v2(size_t *spare, size_t *total)
{
    SERVE(*total = total_memory(), *spare = *total - current_context()->used_bytes);
}

EXPORT CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **values, CUdeviceptr address)
{
    SERVE(for (unsigned i = 0; i < count; i++) describe_pointer(attributes[i], values[i], address));
}
