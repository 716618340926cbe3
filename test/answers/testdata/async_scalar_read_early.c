/* A scalar that a region takes by value is read in the region's turn, if a queue has yet to bring it to the host. */
#include "expect.h"

enum { N = 100000 };

static double x[N];

static void kernels_on_one_queue(void) {
    double total = 1;
#pragma acc kernels async(1)
    for (int i = 0; i < N; i++) total += x[i];
#pragma acc kernels async(1)
    for (int i = 0; i < N; i++) x[i] = total;
#pragma acc update self(x) wait(1)
    EXPECT(x[0] == 2 * N + 1);
}

static void bound_from_another_queue(void) {
    int count = 0;
    double *y = calloc(N, sizeof *y);
#pragma acc parallel loop reduction(+:count) async(1)
    for (int i = 0; i < N; i++) count += x[i] > 0;
#pragma acc parallel loop wait(1) async(2)
    for (int i = 0; i < count; i++) y[i] = count;
#pragma acc wait(2)
    EXPECT(y[N - 1] == N);
}

static void updated(void) {
    double largest = 0, seen = 0;
#pragma acc enter data copyin(largest)
#pragma acc parallel loop reduction(max:largest) async(3)
    for (int i = 0; i < N; i++) largest = i > largest ? i : largest;
#pragma acc update self(largest) async(3)
#pragma acc serial copyout(seen) wait(3)
    seen = largest;
#pragma acc exit data delete(largest)
    EXPECT(seen == N - 1);
}

int main(void) {
    for (int i = 0; i < N; i++) x[i] = 2;
#pragma acc data copy(x)
    {
        kernels_on_one_queue();
        bound_from_another_queue();
        updated();
    }
}
