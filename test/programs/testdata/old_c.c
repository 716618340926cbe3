// flags: -std=gnu89 -Wno-deprecated-non-prototype
/* Programs as they were written in 1989. */
#include <stdio.h>

#define N 100003
static double a[N];

static double halve(x)
float x;
{
    return x / 2;
}

static double total(values, count)
double values[];
int count;
{
    register int i;
    double sum;
    sum = 0;
#pragma acc parallel loop pcopyin(values[0 : count]) reduction(+ : sum)
    for (i = 0; i < count; i++)
        sum = sum + values[i];
    return sum;
}

int main() {
    int i, restrict = 2;
#pragma acc kernels loop present_or_copyout(a)
    for (i = 0; i < N; i++)
        a[i] = halve(3.0) * restrict;
    if (total(a, N) != 3.0 * N) {
        fprintf(stderr, "the total is %f\n", total(a, N));
        return 1;
    }
    puts("passed 1 checks");
    return 0;
}
