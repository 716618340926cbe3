// The stacks on which a kernel's threads run, one at a time.
#pragma once

#include "driver.h"

// Saves the caller's registers on its stack, and goes on where another call left off.
extern "C" void switch_stacks(void **save, void *const *resume);

Range take_stack();
void spare_stack(Range stack);
void spare_all_stacks();

// Gives what switch_stacks must resume for a stack to start in `entry`, which never returns.
void *first_frame(Range stack, void (*entry)());

bool runs_in_reverse();

// A GPU neither traps nor raises the host's flags, and keeps subnormal numbers.
struct DefaultArithmetic {
    unsigned saved = __builtin_ia32_stmxcsr();
    DefaultArithmetic() { __builtin_ia32_ldmxcsr(0x1f80); }
    ~DefaultArithmetic() { __builtin_ia32_ldmxcsr(saved); }
};
