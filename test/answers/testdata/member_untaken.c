/* A pointer member, or an array under default(present), need not be present if the region does not come to it.
 * A member that it is sure to come to is mapped, as it would be if its struct were absent too. */
#include <stdlib.h>

#include "expect.h"

struct table {
    int reorder;
    int *band, *order;
};

static void gather(const struct table *t, long *a, int *extra, int n)
{
#pragma acc parallel loop default(present)
    for (int i = 0; i < n; i++) {
        a[i] = t->reorder ? t->band[t->order[i]] : t->band[i];
        if (t->reorder)
            a[i] += extra[a[i]];
    }
}

int main(void)
{
    int band[10], order[10], extra[10] = {0};
    long a[10];
    for (int i = 0; i < 10; i++) {
        band[i] = i;
        order[i] = 9 - i;
    }
    struct table t = {0, band, order};
#pragma acc enter data copyin(t, t.band[0:10]) create(a)
    gather(&t, a, extra, 10);
#pragma acc update self(a)
    EXPECT(a[3] == 3);

    t.reorder = 1;
#pragma acc update device(t.reorder)
#pragma acc parallel loop
    for (int i = 0; i < 10; i++)
        if (t.reorder)
            a[i] = t.band[t.order[i]];
#pragma acc exit data copyout(a)
    EXPECT(a[3] == 6);
    return 0;
}
