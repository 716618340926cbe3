// Caches are not coherent. Memory here is, so instead each byte remembers who last wrote it in this kernel,
// and to read it from elsewhere before a flush is a fault.
#include <algorithm>
#include <array>
#include <memory>
#include <unordered_map>

#include "../running.h"
#include "pzcl.h"

namespace {

constexpr size_t page_bytes = 4096;
constexpr uint32_t atomic_unit = most_elements; // which writes like one more element

struct Write {
    uint32_t writer : 11, time : 21; // the time is 0 if there has been none
};
using Page = std::array<Write, page_bytes>;

auto &written = *new std::unordered_map<uintptr_t, Page *>;
auto &pages = *new std::vector<std::unique_ptr<Page>>;

struct Recent {
    uintptr_t number;
    Page *page;
} recent[256];

uint32_t now, flushed_at[levels][most_elements];

// Null if the kernel has not written the page, and is not about to.
Write *writes_of(uintptr_t address, bool writing)
{
    uintptr_t number = address / page_bytes;
    Recent &known = recent[number % std::size(recent)];
    if (known.number != number) {
        auto found = written.find(number);
        known = {number, found == written.end() ? nullptr : found->second};
    }
    if (!known.page && writing) {
        if (pages.size() == written.size())
            pages.push_back(std::make_unique<Page>());
        known.page = pages[written.size()].get();
        known.page->fill({});
        written[number] = known.page;
    }
    return known.page ? known.page->data() + address % page_bytes : nullptr;
}

bool has_reached(Write write, uint32_t reader)
{
    if (write.time == 0 || write.writer == reader || write.time < flushed_at[whole_chip][0])
        return true;
    for (int level = 1; level < whole_chip && reader != atomic_unit; level++) {
        uint32_t group = reader >> group_shifts[level];
        if (group == uint32_t(write.writer) >> group_shifts[level] && write.time < flushed_at[level][group])
            return true;
    }
    return false;
}

void note(uint32_t who, uintptr_t address, size_t bytes, bool reads, bool writes)
{
    for (size_t count; bytes > 0; address += count, bytes -= count) {
        count = std::min(bytes, page_bytes - address % page_bytes);
        Write *first = writes_of(address, writes);
        for (size_t i = 0; first && i < count; i++) {
            if (reads && !has_reached(first[i], who))
                fault(CUDA_ERROR_LAUNCH_FAILED, "reads %#lx%s, which %s has written and not flushed", address + i,
                      who == atomic_unit ? " atomically" : "",
                      first[i].writer == atomic_unit ? "an atomic" : ("element " + std::to_string(first[i].writer)).c_str());
            if (writes)
                first[i] = {who, now};
        }
    }
}

} // namespace

void empty_caches()
{
    written.clear();
    std::fill(std::begin(recent), std::end(recent), Recent{});
    std::fill_n(flushed_at[0], levels * most_elements, 0);
    now = 1;
}

// Time stops at its limit, after which every write counts as flushed.
void flush_caches(int level, int group)
{
    flushed_at[level][group] = now + 1;
    now = std::min(now + 1, (1u << 21) - 1);
}

void note_plain_access(int element, uintptr_t address, size_t bytes, bool writes) { note(element, address, bytes, !writes, writes); }
void note_atomic_access(uintptr_t address, size_t bytes, bool writes) { note(atomic_unit, address, bytes, true, writes); }
