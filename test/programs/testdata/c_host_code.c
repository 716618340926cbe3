// flags: -w -std=gnu11 -Wno-implicit-int
/* Regions among host code that device code could not hold, and in every place of a statement. */
#include "twin.h"
#include <openacc.h>

#define SUM_TO(n) _Pragma("acc parallel loop reduction(+:sum)") for (int i = 1; i <= (n); i++) sum += i
#define CLAMP(x) ({ __label__ done; int r = (x); if (r < 500) goto done; r = 500; done: r; })

typedef int quad __attribute__((vector_size(16)));
int hidden = 5;

static void computed_goto(void) {
    void *where[] = {&&again, &&done};
    int sum = 0, rounds = 0;
again:
    if (rounds++ == 2)
        goto *where[1];
    else
        SUM_TO(4);
    goto *where[0];
done:
    CHECK_EQ(sum, 20);
}

static void extensions(void) {
    quad q = {1, 2, 3, 4};
    int sum = 0, lengths[q[2]];
    __asm__ volatile("" : "+r"(sum));
#ifndef __clang__
    int twice(int x) { return 2 * x + sum; }
    sum = twice(0);
#endif
    for (quad k = q; k[0] < 3; k += q)
        switch (k[0]) {
        case 1:
            SUM_TO(3);
            __attribute__((fallthrough));
        default:
            SUM_TO((int)(sizeof lengths / sizeof *lengths));
        }
    CHECK_EQ(({ SUM_TO(1); sum; }), 19);
    TWIN(int, result = CLAMP(i) + CLAMP(2 * i));
}

static void names(register count) {
    register sum = 0;
    int hidden = 1, got = 0;
    do SUM_TO(count); while (sum < 10);
    CHECK_EQ(sum, 12);
#pragma acc serial copyout(got)
    {
        extern int hidden;
        got = hidden;
    }
    CHECK_EQ(got + hidden, 6);
}

static void member_on_device(void) {
    int values[4] = {0};
    struct { int *p, n; } s = {values, 4}, *to = &s;
#pragma acc data copy(to->p[0:4])
    {
        int *seen;
#pragma acc host_data use_device(to->p)
        seen = to->p + to->n - 4;
        CHECK(seen == acc_deviceptr(values));
        CHECK(to->p == values);
    }
}

static void count(int *calls) { ++*calls; }

static void effects_in_a_step(void) {
    int calls[2] = {0};
#pragma acc parallel loop copy(calls)
    for (int i = 0; i < 9; count(calls), calls[1]++, i++) {}
    CHECK_EQ(calls[0] + calls[1], 18);
}

int main(void) {
    computed_goto();
    extensions();
    names(3);
    member_on_device();
    effects_in_a_step();
    return finish();
}
