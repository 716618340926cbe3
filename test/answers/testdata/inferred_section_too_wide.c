/* Guards, early exits and unsigned offsets make an inferred section wider than its array. The excess neither faults,
 * nor is mistaken for other data, nor is overwritten. */
#include "expect.h"
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { OWNED = 512, MANY = 400000 };

static char mine[MANY];
static double in_bss[OWNED], neighbour[OWNED];

/* An array of one page at least, between two that cannot be read. */
static double *fenced(void) {
    size_t page = sysconf(_SC_PAGESIZE);
    char *block = mmap(NULL, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    EXPECT(block != MAP_FAILED && mprotect(block + page, page, PROT_READ | PROT_WRITE) == 0);
    return (double *)(block + 2 * page) - OWNED;
}

static void reach_too_far(double *a, int n, unsigned minus_one) {
    double sum = 0;
    memset(a, 0, OWNED * sizeof *a);
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        if (mine[i]) a[i] = 2;
#pragma acc parallel loop reduction(+:sum)
    for (int i = -n; i < n; i++)
        if (abs(i) == i && mine[abs(i) % MANY]) sum += a[i];
    EXPECT(sum == 2 * OWNED);

    a[OWNED - 1] = -1;
#pragma acc serial
    for (long i = 0; i < 1L << 40; i++) {
        if (a[i] < 0) break;
        a[i] += 1;
    }
    EXPECT(a[0] == 3 && a[OWNED - 2] == 3);

#pragma acc parallel loop async
    for (unsigned i = 1; i <= OWNED; i++) a[i + minus_one] += 1;
#pragma acc wait
    EXPECT(a[0] == 4 && a[OWNED - 1] == 0);

#pragma acc parallel loop
    for (unsigned i = 0; i < OWNED; i++) a[(i + 0x90000000u) + 0x70000000u] += 1;
    EXPECT(a[0] == 5 && a[OWNED - 1] == 1);
}

/* The host changes the odd elements while a region that writes the even ones is queued. */
static void holes(int *a, int n) {
#pragma acc parallel loop async
    for (int i = 0; i < n; i++) a[2 * i] = 1;
    for (int i = 0; i < n; i++) a[2 * i + 1] = 2;
#pragma acc wait
    for (int i = 0; i < 2 * n; i++) EXPECT(a[i] == 1 + i % 2);
}

int main(void) {
    double on_stack[OWNED];
    double *on_heap = malloc(OWNED * sizeof(double)), *after = calloc(OWNED, sizeof(double));
    memset(mine, 1, OWNED);
#pragma acc data copy(neighbour, after[0:OWNED])
    {
#pragma acc serial
        neighbour[0] = after[0] = 9;
        reach_too_far(on_heap, MANY, -1);
        reach_too_far(on_stack, MANY, -1);
        reach_too_far(in_bss, MANY, -1);
        reach_too_far(fenced(), MANY, -1);
    }
    EXPECT(neighbour[0] == 9 && after[0] == 9 && after[1] == 0);
    holes(calloc(2 * MANY, sizeof(int)), MANY);
}
