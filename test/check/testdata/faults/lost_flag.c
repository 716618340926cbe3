// A flag that a parallel loop raises is each gang's own.
// fix: 'reduction' clause
#include <stdio.h>

int main(void) {
    double u[8] = {[5] = 200};
    int hot = 0;
#ifndef FIXED
#pragma acc parallel loop
#else
#pragma acc parallel loop reduction(|| : hot)
#endif
    for (int j = 0; j < 8; j++)
        if (u[j] > 100)
            hot = 1; // lost-value: 'hot' is lost
    printf("%d\n", hot);
}
