/* A routine with a mutable static runs on the device, and shares that static with the host's calls. */
#include "expect.h"

double gain = 1;
#pragma acc declare copyin(gain)

static double scaled(double x) {
    static double half = 0.5;
    return x * half * gain;
}

static int remember(int value) {
    static int history[] = {1, 2, 3}, next;
    int old = history[next];
    history[next] = value;
    next = (next + 1) % 3;
    return old;
}

int main(void) {
    double r;
    int second, third;
#pragma acc serial
    gain = 5;
#pragma acc serial copyout(r)
    r = scaled(4);
    EXPECT(r == 10);

    EXPECT(remember(7) == 1);
#pragma acc serial copyout(second, third)
    {
        second = remember(8);
        third = remember(9);
    }
    EXPECT(second == 2 && third == 3 && remember(0) == 7 && remember(0) == 8);
}
