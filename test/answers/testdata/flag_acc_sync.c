// flags: -acc=sync
// With -acc=sync, directives and routines finish before they return, so a program needs no wait.
#include <openacc.h>

enum { N = 20000 };
static double a[N];

int main(void) {
    for (int round = 1; round <= 3; round++) {
        acc_copyin_async(a, sizeof a, 2);
#pragma acc parallel loop present(a) async(1)
        for (int i = 0; i < N; i++) a[i] += 1;
        if (!acc_async_test_all()) return 1;
#pragma acc exit data copyout(a) async(3)
        if (a[0] != round || a[N - 1] != round) return 2;
    }
    return 0;
}
