#include <stdio.h>

int main(void)
{
    double sum = 0;
#pragma acc parallel loop reduction(+ : sum)
    for (int i = 0; i < 1000; i++)
        sum += 2 * i + 1;
    printf("%.0f\n", sum);
    return 0;
}
