// warnings: 4
/* An evident reduction works without its clause. */
#include "check.h"
#include <math.h>

enum { ROWS = SIZED(400, 20), COLUMNS = 300 };
static int rows[ROWS];

int main(void) {
    long sum = 1;
#pragma acc parallel loop
    for (int i = 0; i < BIG; i++)
        sum += 2;
    CHECK_EQ(sum, 1 + 2 * BIG);

    double largest = 0;
#pragma acc parallel loop copy(largest)
    for (int i = 0; i < BIG; i++)
        largest = fmax(largest, i % (BIG - 999));
    CHECK(largest == BIG - 1000);

#pragma acc parallel loop gang
    for (int j = 0; j < ROWS; j++) {
        int total = 0;
#pragma acc loop vector
        for (int i = 0; i < COLUMNS; i++)
            total += j;
        rows[j] = total;
    }
    CHECK_EACH(j, ROWS, rows[j] == j * COLUMNS);

    /* The clause is on only one of the two loops. */
    sum = 0;
#pragma acc parallel loop gang reduction(+ : sum)
    for (int j = 0; j < ROWS; j++) {
#pragma acc loop vector
        for (int i = 0; i < COLUMNS; i++)
            sum++;
    }
    CHECK_EQ(sum, ROWS * COLUMNS);

    sum = 0;
#pragma acc parallel loop gang
    for (int j = 0; j < ROWS; j++) {
#pragma acc loop vector reduction(+ : sum)
        for (int i = 0; i < COLUMNS; i++)
            sum++;
    }
    CHECK_EQ(sum, ROWS * COLUMNS);

    /* The inner loop adds into one element. */
#pragma acc parallel loop gang
    for (int j = 0; j < ROWS; j++) {
#pragma acc loop vector
        for (int i = 0; i < COLUMNS; i++)
            rows[j] -= j;
    }
    CHECK_EACH(j, ROWS, rows[j] == 0);
    return finish();
}
