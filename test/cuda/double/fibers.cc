#include <cstdio>
#include <cstring>
#include <sys/mman.h>

#include "fibers.h"

#ifndef __x86_64__
#error "the CUDA double has a context switch for x86-64 only"
#endif
asm(R"(
    .pushsection .text
    .hidden switch_stacks
    .globl switch_stacks
switch_stacks:
    .irp register, rbp, rbx, r12, r13, r14, r15
    push %\register
    .endr
    mov %rsp, (%rdi)
    mov (%rsi), %rsp
    .irp register, r15, r14, r13, r12, rbx, rbp
    pop %\register
    .endr
    ret
    .popsection
)");

namespace {

constexpr int saved_registers = 6;
constexpr size_t stack_bytes = 1 << 20, guard_bytes = 64 << 10;

auto &all_stacks = *new std::vector<Range>;
auto &spare_stacks = *new std::vector<Range>;

} // namespace

Range take_stack()
{
    if (spare_stacks.empty()) {
        void *memory = mmap(nullptr, stack_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (memory == MAP_FAILED || mprotect(memory, guard_bytes, PROT_NONE) != 0) {
            perror("cuda double: a thread's stack");
            abort();
        }
        // The tops are staggered, or they would all compete for the same lines of the cache.
        all_stacks.push_back({uintptr_t(memory), stack_bytes - all_stacks.size() % 128 * 448});
        return all_stacks.back();
    }
    Range stack = spare_stacks.back();
    spare_stacks.pop_back();
    return stack;
}

void spare_stack(Range stack) { spare_stacks.push_back(stack); }
void spare_all_stacks() { spare_stacks = all_stacks; }

// As if `entry` had been called, and had at once called switch_stacks.
void *first_frame(Range stack, void (*entry)())
{
    void **frame = reinterpret_cast<void **>(stack.start + stack.bytes) - 2 - saved_registers;
    std::fill_n(frame, saved_registers + 2, nullptr);
    frame[saved_registers] = reinterpret_cast<void *>(entry);
    return frame;
}

bool runs_in_reverse()
{
    const char *order = getenv("CUDA_DOUBLE_ORDER");
    return order && strcmp(order, "reverse") == 0;
}
