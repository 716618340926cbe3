// devices: host discrete
/* A library function may change a global through the function that it is handed. */
#include <stdlib.h>

int comparisons;

static int compare(const void *a, const void *b) {
    comparisons++;
    return *(const int *)a - *(const int *)b;
}

int main(void) {
    int values[3] = {3, 1, 2}, seen;
#pragma acc serial copyout(seen)
    {
        qsort(values, 3, sizeof *values, compare);
        seen = comparisons;
    }
    return seen < 2 || values[0] != 1;
}
