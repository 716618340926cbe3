// The kernel that is running, as threads.cc shows it to accesses.cc.
#pragma once

#include "driver.h"

struct Running {
    CUfunction function;
    Range stack; // the running thread's own
    Range shared;
};
extern Running running;

// Ends the kernel, saying which thread did what.
[[noreturn]] void fault(CUresult result, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Told of each access to device memory. GCC reports only the load of `x++`.
void watch(uintptr_t address, size_t bytes, bool writes);
