// flags: -fwrapv -O2; devices: host
// Under -fwrapv a subscript may go from INT_MAX to INT_MIN between neighbouring iterations.
#include <limits.h>
#include <stdio.h>
#include <sys/mman.h>

static void __attribute__((noinline)) fill(int n, int first, float *middle) {
#pragma acc parallel loop deviceptr(middle)
    for (int i = 0; i < n; i++) middle[first + i] = (float)i;
}

int main(void) {
    // Only the two ends of the array get memory.
    enum { end = 1 << 16, before = 21, trips = 64 };
    long half = 1L << 33;
    char *start = mmap(0, 2 * half + end, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED || mprotect(start, end, PROT_READ | PROT_WRITE) ||
        mprotect(start + 2 * half - end, 2 * end, PROT_READ | PROT_WRITE)) {
        perror("mapping");
        return 1;
    }
    float *middle = (float *)(start + half);
    int first = INT_MAX - before + 1, wrong = 0;
    fill(trips, first, middle);
    for (int i = 0; i < trips; i++) wrong += middle[first + i] != (float)i;
    return wrong;
}
