/* bind renames a routine on devices other than the host, and nohost leaves only the device's. */
#include "check.h"
#include <openacc.h>

#pragma acc routine seq
int on_device_by_name(int x) { return x + 100; }
#pragma acc routine seq
int on_device_by_string(int x) { return x + 200; }

#pragma acc routine seq bind(on_device_by_name)
int by_name(int x) { return x + 1; }

int by_string(int x);
#pragma acc routine(by_string) seq bind("on_device_by_string")
int by_string(int x) { return x + 2; }

#pragma acc routine seq
static int indirectly(int x) { return by_name(x); }

#pragma acc routine seq nohost
static int device_only(int x) { return 3 * x; }

/* The arguments and the result are converted. */
#pragma acc routine seq
long in_other_types(double x) { return (long)(x / 2 * 10); }
#pragma acc routine seq bind(in_other_types)
int converted(int x) { return x; }

int main(void) {
    int out[5], bound = acc_get_device_type() != acc_device_host;
#pragma acc serial
    {
        out[0] = by_name(0);
        out[1] = by_string(0);
        out[2] = indirectly(0);
        out[3] = device_only(5);
        out[4] = converted(3);
    }
    CHECK_EQ(out[0], bound ? 100 : 1);
    CHECK_EQ(out[1], bound ? 200 : 2);
    CHECK_EQ(out[2], bound ? 100 : 1);
    CHECK_EQ(out[3], 15);
    CHECK_EQ(out[4], bound ? 15 : 3);
    CHECK(by_name(0) == 1 && by_string(0) == 2 && indirectly(0) == 1);
    return finish();
}
