// warnings: 4
/* Regions whose gangs could be counted, but which also assume a barrier. They run as one gang. */
#include "check.h"

static int a[BIG], b[BIG];

#define COUNT_GANGS _Pragma("acc atomic") gangs++
#define EACH _Pragma("acc loop gang") for (int i = 0; i < BIG; i++)

#pragma acc routine gang
static void reverse_twice(int *x, int *y, int *rounds) {
#pragma acc atomic
    ++*rounds;
    EACH y[i] = x[BIG - 1 - i] + 1;
    EACH x[i] = y[BIG - 1 - i];
}

int main(void) {
    int gangs = 0, sum = 0;
#pragma acc parallel num_gangs(4) copy(gangs)
    {
        COUNT_GANGS;
        EACH a[i] = i;
        EACH b[i] = a[BIG - 1 - i];
    }
    CHECK_EACH(i, BIG, b[i] == BIG - 1 - i);

#pragma acc parallel num_gangs(4) copy(gangs, sum)
    {
        COUNT_GANGS;
#pragma acc loop gang reduction(+ : sum)
        for (int i = 0; i < BIG; i++)
            sum += 2;
        EACH b[i] = sum;
    }
    CHECK_EACH(i, BIG, b[i] == 2 * BIG);

#pragma acc parallel num_gangs(4) copy(gangs)
    {
        COUNT_GANGS;
        int *from = a, *to = b;
        for (int pass = 0; pass < 2; pass++) {
            EACH to[i] = from[BIG - 1 - i] + 1;
            int *old = from;
            from = to, to = old;
        }
    }
    CHECK_EACH(i, BIG, a[i] == i + 2);

#pragma acc parallel num_gangs(4) copy(gangs)
    reverse_twice(a, b, &gangs);
    CHECK_EACH(i, BIG, a[i] == i + 3);

#pragma acc parallel num_gangs(4) copy(sum)
    {
        int total = 0;
        EACH total += 3;
        sum = total;
    }
    CHECK_EQ(sum, 3 * BIG);
    return finish();
}
