// flags: -frounding-math; stops on opencl nvidia: GPUs always round to nearest
// Every thread of a region rounds as the thread that reached it does, and a GPU says that it cannot.
#include <fenv.h>

enum { N = 1000 };
static double a[N], sums[N];

static int all_sums_are(double expected, int mode) {
    fesetround(mode);
#pragma acc parallel loop async
    for (int i = 0; i < N; i++) sums[i] = a[i] + 0x1p-80;
#pragma acc wait
    for (int i = 0; i < N; i++)
        if (sums[i] != expected) return 0;
    return 1;
}

int main(void) {
    for (int i = 0; i < N; i++) a[i] = 1;
    return !all_sums_are(1, FE_TONEAREST) || !all_sums_are(1 + 0x1p-52, FE_UPWARD) || !all_sums_are(1, FE_DOWNWARD);
}
