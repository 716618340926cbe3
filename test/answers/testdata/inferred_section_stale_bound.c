/* A section is inferred from the values that the kernel will see, which may be the device's. */
#include "expect.h"

enum { N = 100000 };

struct grid {
    int first, count;
};

static int limit = 1;

static void bound_under_another_name(struct grid *read, struct grid *written, double *a) {
#pragma acc serial
    {
        written->count = N;
        for (int i = 0; i < read->count; i++) a[i] += 1;
    }
}

int main(void) {
    int n = 1, *sizes = calloc(2, sizeof(int));
    struct grid g = {0, 1}, *p = &g;
    double *a = calloc(N, sizeof *a);
#pragma acc enter data copyin(limit)
#pragma acc data copy(n, g, sizes[0:2])
    {
#pragma acc serial present(limit) async
        n = limit = g.count = sizes[1] = N;
#pragma acc parallel loop async
        for (int i = 0; i < n; i++) a[i] += 1;
#pragma acc wait
#pragma acc parallel loop
        for (int i = p->first; i < p->count; i++) a[i] += 1;
#pragma acc kernels loop independent
        for (int i = sizes[0]; i < sizes[1]; i++) a[i] += 1;
    }
#pragma acc kernels loop independent
    for (int i = 0; i < limit; i++) a[i] += 1;
    EXPECT(a[0] == 4 && a[N - 1] == 4);
    g.count = 1;
    bound_under_another_name(&g, &g, a);
    EXPECT(a[N - 1] == 5);
}
