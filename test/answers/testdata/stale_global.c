// files: support/stale_global.c support/stale_global_chain.c
/* A global that a routine in another file uses gets the same implicit clause as in one file. */
#include "expect.h"

extern double gain, shift, table[4], *samples, *cursor;
extern int calls;
#pragma acc routine seq
double scaled(int i);
#pragma acc routine seq
void count(void);
#pragma acc routine seq
double take(void);
#pragma acc routine seq
double weight(int i);
#pragma acc routine seq
int ticket(void);
void set_bias(double value), set_model(int count, double *weights);

static void read_globals(int step) {
    double a[4];
    gain = step;
    shift = 10 * step;
    table[1] = 100 * step;
    set_bias(1000 * step);
#pragma acc parallel loop async(step)
    for (int i = 0; i < 4; i++) a[i] = scaled(i);
#pragma acc wait
    EXPECT(a[1] == 1111 * step + 1.5);
}

static void written_globals(int step) {
    calls = step;
#pragma acc parallel loop
    for (int i = 0; i < 100; i++) count();
    EXPECT(calls == step + 100);

    int first = ticket(), second = 0;
#pragma acc serial copyout(second)
    second = ticket();
    EXPECT(second == first + 1 && ticket() == first + 2);
}

static void present_globals(void) {
    double result = 0;
#pragma acc data copyin(gain)
    {
#pragma acc serial
        gain = 50;
#pragma acc serial copyout(result)
        result = scaled(2) - scaled(0);
    }
    EXPECT(result == 100);
}

static void pointers(int step) {
    double values[3] = {step, 20, 300}, result = 0;
    samples = values;
    cursor = values + 1;
    set_model(step, values);
#pragma acc data copyin(values)
    {
#pragma acc serial copyout(result)
        result = take() + weight(2);
    }
    EXPECT(result == 20 + 301 * step && cursor == values + 2 && samples == values);
}

int main(void) {
    for (int step = 1; step <= 3; step++) {
        read_globals(step);
        written_globals(step);
        pointers(step);
    }
    present_globals();
}
