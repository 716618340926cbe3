// What the files of the PZCL double share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

constexpr int element_threads = 8, work_unit = 128, most_elements = 1024;

// An element, a village, a city and the chip hold 2 to these powers of elements.
constexpr int levels = 4, whole_chip = levels - 1, group_shifts[levels] = {0, 2, 4, 10};

// caches.cc

void empty_caches();
void flush_caches(int level, int group);
void note_plain_access(int element, uintptr_t address, size_t bytes, bool writes);
void note_atomic_access(uintptr_t address, size_t bytes, bool writes);

// compiler.cc

struct Binary {
    bool built;
    std::string bytes, log;
};
// `sdk` is the folder with inc/ and lib/, and `chip` a value of pzcc's --arch.
Binary compile_pzc(const std::string &source, const std::string &sdk, const std::string &chip);
