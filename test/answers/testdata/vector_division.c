/* Vectors divide ints by way of reals. Quotients and remainders must be exact at and beside every multiple of the
 * divisor, for each sign and up to the limits, and a lane that is off may hold a divisor of zero. */
#include <limits.h>
#include <stdio.h>

enum { N = 4099 };

static int x[N], y[N], same[N], own[N];

int main(void)
{
    const int divisors[] = {1, -2, 3, 7, -49, 301, 65536, 16777217, -1000000007, INT_MAX, INT_MIN};
    unsigned long long random = 1;
    int wrong = 0;
    for (unsigned d = 0; d < sizeof divisors / sizeof *divisors; d++) {
        int divisor = divisors[d];
        for (int i = 0; i < N; i++) {
            random = random * 6364136223846793005u + 1442695040888963407u;
            long long any = (int)(random >> 32) >> (i % 31), near = any / divisor * divisor + i % 3 - 1;
            x[i] = i < 2 ? (i ? INT_MAX : INT_MIN) : near < INT_MIN || near > INT_MAX ? 0 : (int)near;
            y[i] = i % 5 == 4 ? 0 : i % 2 ? divisor : divisors[i % 11];
        }
#pragma acc parallel loop copyin(x, y) copyout(same, own)
        for (int i = 0; i < N; i++) {
            same[i] = x[i] / divisor ^ x[i] % divisor;
            own[i] = y[i] != 0 ? x[i] / y[i] ^ x[i] % y[i] : -1;
        }
        for (int i = 0; i < N; i++) {
            wrong += same[i] != (x[i] / divisor ^ x[i] % divisor);
            wrong += own[i] != (y[i] != 0 ? x[i] / y[i] ^ x[i] % y[i] : -1);
        }
    }
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
