// flags: -fsingle-precision-constant -ftrivial-auto-var-init=zero -funsigned-char -fshort-enums
// Flags that change what C means reach every device, and so do the attributes that do.
#include <limits.h>
#include <stdio.h>

enum small { FIRST, LAST = 200 };
int original = 1;
extern int other_name __attribute__((alias("original")));

#pragma acc routine seq
__attribute__((optimize("wrapv"))) static int wraps(int x) { return x + 1 < x; }

int main(void) {
    enum { N = 50, TESTS = 5 };
    int right[TESTS][N], most = INT_MAX, length = 3000;
    char bytes[N];
    for (int i = 0; i < N; i++) bytes[i] = (char)(200 + i);
#pragma acc parallel loop copyout(right)
    for (int i = 0; i < N; i++) {
        int unset, table[5000], sized[length];
        right[0][i] = (double)0.1 == 0.1f && sizeof 0.1 == sizeof(float);
        right[1][i] = unset == 0 && table[i * 7] == 0 && sized[i * 9] == 0;
        table[i * 7 + 7] = sized[i * 9 + 9] = 1;
        right[2][i] = bytes[i] == 200 + i && '\xff' == 255;
        right[3][i] = sizeof(enum small) == 1 && (enum small)(LAST + 100) == 44;
        right[4][i] = wraps(most);
    }
#pragma acc serial copy(original)
    {
        other_name++;
        original *= 3;
    }
    int wrong = original != 6;
    for (int test = 0; test < TESTS; test++)
        for (int i = 0; i < N; i++)
            if (!right[test][i]) wrong += printf("test %d fails at %d\n", test, i);
    return wrong != 0;
}
