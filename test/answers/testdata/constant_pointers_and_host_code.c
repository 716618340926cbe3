// devices: host discrete
/* Constant pointers of unknown reach lead into a constant, in a region that also calls host code. */
#include <stdlib.h>

static const int table[2][3] = {{1, 2, 3}, {40, 50, 60}};
static const int *const second = table[1];
static const int *const rows[] = {table[0], table[1]};
volatile int column = 2;
int comparisons;

static int compare(const void *a, const void *b) {
    comparisons++;
    return *(const int *)a - *(const int *)b;
}

static int pick(void) { return second[column] + second[-column + 2] + rows[0][column] + table[1][0]; }

int main(void) {
    int values[3] = {3, 1, 2}, total, seen;
#pragma acc serial copyout(total, seen)
    {
        qsort(values, 3, sizeof *values, compare);
        total = pick();
        seen = comparisons;
    }
    return total != 60 + 40 + 3 + 40 || values[0] != 1 || seen < 2 || comparisons != seen;
}
