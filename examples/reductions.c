/* A reduction gives each thread its own copy of a variable, and combines the copies at the end.
 *
 *     gangway run examples/reductions.c */
#include <math.h>
#include <stdio.h>

enum { N = 1000000 };

int main(void) {
    /* The area under 4 / (1 + x²) from 0 to 1 is pi. One loop can have several reductions. */
    double area = 0, peak = 0;
#pragma acc parallel loop reduction(+ : area) reduction(max : peak)
    for (int i = 0; i < N; i++) {
        double x = (i + 0.5) / N, height = 4 / (1 + x * x);
        area += height / N;
        peak = fmax(peak, height);
    }
    printf("area %.8f, peak %.4f\n", area, peak);

    /* An array is reduced element by element. */
    int endings[10] = {0};
#pragma acc parallel loop reduction(+ : endings)
    for (long i = 0; i < N; i++)
        endings[i * i % 10]++;
    printf("squares that end in 5, 6, 7: %d, %d, %d\n", endings[5], endings[6], endings[7]);

    /* The result of an inner reduction is ready as soon as its loop ends. */
    int perfect = 0;
#pragma acc parallel loop gang reduction(+ : perfect)
    for (int n = 2; n < 10000; n++) {
        int divisors = 0;
#pragma acc loop vector reduction(+ : divisors)
        for (int d = 1; d <= n / 2; d++)
            divisors += n % d == 0 ? d : 0;
        perfect += divisors == n;
    }
    printf("perfect numbers below 10000: %d\n", perfect);
    return 0;
}
