// warnings: 1
/* Elements in the gaps of a section such as a[1:2][2:3] are absent. */
#include "expect.h"

int main(void) {
    int a[4][8] = {{0}};
    int *between = &a[1][5];
#pragma acc data copy(a[1:2][2:3])
    {
        a[2][0] = 1;
#pragma acc parallel loop copy(a[2][0:2])
        for (int i = 0; i < 2; i++) a[2][i] += 5;
#pragma acc parallel loop
        for (int i = 0; i < 3; i++) between[i] += 7;
        EXPECT(a[2][0] == 6 && a[1][7] == 7);
#pragma acc serial
        a[2][4] = 9;
    }
    EXPECT(a[2][0] == 6 && a[2][1] == 5 && a[1][7] == 7 && a[2][4] == 9);
}
