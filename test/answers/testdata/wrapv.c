// flags: -fno-strict-overflow -fno-strict-aliasing; env: POCL_EXTRA_BUILD_FLAGS=; warnings: 1
// Signed and pointer arithmetic wrap around, and types may alias, in every device's optimised kernels.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 40, TESTS = 9 };

#pragma acc routine seq
__attribute__((noinline)) static int overwritten(int *whole, float *real) {
    *whole = 1;
    *real = 0;
    return *whole == 0;
}

int main(void) {
    int most[N], cells[N], wrapped[TESTS][N], steps = 0;
    long far[N];
    for (int i = 0; i < N; i++) most[i] = INT_MAX, far[i] = LONG_MAX;
#pragma acc parallel loop create(cells) copyout(wrapped)
    for (int i = 0; i < N; i++) {
        int x = most[i], least = -x - 1;
        long y = far[i];
        char *byte = (char *)&cells[i];
        wrapped[0][i] = x + 1 < x;
        wrapped[1][i] = x * 2 / 2 != x;
        wrapped[2][i] = -least < 0;
        wrapped[3][i] = abs(least) < 0;
        wrapped[4][i] = y + 1 < y;
        wrapped[5][i] = (long)(x + 2) == INT_MIN + 1L;
        wrapped[6][i] = byte + (unsigned long)(2 * y + 1) < byte;
        wrapped[7][i] = overwritten(&cells[i], (float *)&cells[i + x - INT_MAX]);
        wrapped[8][i] = most[i + least + least] == x;
    }
    int wrong = 0;
    for (int test = 0; test < TESTS; test++)
        for (int i = 0; i < N; i++)
            if (!wrapped[test][i]) wrong += printf("test %d fails at %d\n", test, i);
#pragma acc kernels copy(steps)
    for (int i = most[0] - 5; i > 0; i += most[1] - INT_MAX + 1) steps++;
    return wrong || steps != 6;
}
