// devices: host discrete
/* Host code that a region calls, by name or through a pointer, works on the device's copies of globals. */
#include "expect.h"
#include <stdarg.h>

static double gain = 1, table[4], *field;
static int calls;

static double sum(int count, ...) {
    va_list list;
    va_start(list, count);
    double total = gain + table[3] + field[5];
    while (count-- > 0) total += va_arg(list, double);
    va_end(list);
    calls++;
    return total;
}

static void store(int i) { table[i] = gain; }

int main(void) {
    double r;
    void (*action)(int) = store;
    field = calloc(8, sizeof *field);
#pragma acc data copyin(gain, field[0:8]) copy(table)
    {
#pragma acc serial
        {
            gain = 5;
            field[5] = 100;
        }
#pragma acc parallel loop async
        for (int i = 0; i < 4; i++) action(i);
#pragma acc serial copyout(r) wait
        r = sum(1, 1000.0);
    }
    EXPECT(r == 1110 && table[0] == 5 && calls == 1);
}
