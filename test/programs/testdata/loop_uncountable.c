// warnings: 8
/* Loops that cannot be counted are fine where nothing asks for them to be shared out. */
#include "shape.h"

static int a[BIG];

int main(void) {
    int n = opaque(BIG);
    VISITS("acc parallel loop seq reduction(+:trips,digest)", i, int i = 1; i < n; i *= 2);
    VISITS("acc serial loop seq reduction(+:trips,digest)", 4 * i, double i = 0; i < 9; i += 0.25);
    VISITS("acc kernels", i, int i = 0; i * i < n; i++);
    VISITS("acc kernels", i + j, int i = 0, j = n; i < j; i++, j -= 2);
    VISITS("acc kernels", i, unsigned char i = 250; i != 5; i++);
    VISITS("acc kernels", i, int i = 0; i < n / 2.0; i++);
    VISITS("acc kernels", i, int i = 0; i < n && i < 77; i++);

#pragma acc kernels
    for (int i = 0; i < n; i++) {
        a[i] = 1;
        i += i % 2;
    }
    CHECK_EACH(i, n, a[i] == (i == 0 || i % 2 == 1));

    int limit = n, trips = 0;
#pragma acc kernels
    for (int i = 0; i < limit; i++) {
        limit--;
        trips++;
    }
    CHECK_EQ(trips, (n + 1) / 2);

    FILL(a, n, i, 0);
    a[0] = n;
#pragma acc kernels
    for (int i = 0; i < a[0]; i++)
        a[i] = 5;
    CHECK_EACH(i, n, a[i] == (i < 5 ? 5 : 0));

    int found = -1;
    FILL(a, n, i, i % (BIG / 5 * 3));
#pragma acc kernels
    for (found = 0; found < n; found++)
        if (a[found] == BIG / 3)
            break;
    CHECK_EQ(found, BIG / 3);
    return finish();
}
