/* One long loop. The macro SIZES may add clauses. */
#include <openacc.h>
#include <stdio.h>

#ifndef SIZES
#define SIZES
#endif

enum { N = 20000 };
static double x[N], y[N];

int main(void) {
    for (int i = 0; i < N; i++)
        x[i] = i;
    for (int round = 0; round < 2; round++) {
#pragma acc parallel loop copyin(x) copy(y) SIZES
        for (int i = 0; i < N; i++)
            y[i] += x[i];
        acc_shutdown(acc_get_device_type());
    }
    double sum = 0;
    for (int i = 0; i < N; i++)
        sum += y[i];
    printf("%s %.0f\n", acc_device_type_name(acc_get_device_type()), sum);
    return 0;
}
