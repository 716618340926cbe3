// files: support/library.c
/* Routines and declared globals that another file defines. */
#include "check.h"
#include "support/library.h"
#include "support/region_in_header.h"
#include <openacc.h>

static double a[BIG];

static int helper(int i) { return i; }

int main(void) {
    scale = 2;
#pragma acc update device(scale)
#pragma acc parallel loop
    for (int i = 0; i < BIG; i++)
        a[i] = transform(helper(i));
    CHECK_EACH(i, BIG, a[i] == 2 * i + (i % 2 ? -10 : 10) * (i % 4 + 1));

#pragma acc parallel num_gangs(4)
    add_transformed(a, BIG);
    CHECK_EACH(i, BIG, a[i] == 2 * transform(i));

    double totals[BIG / 100];
    FILL(a, BIG, i, i / 100);
#pragma acc parallel loop gang
    for (int j = 0; j < BIG / 100; j++)
        totals[j] = total(a, (struct range){100 * j, 100});
    CHECK_EACH(j, BIG / 100, totals[j] == 100 * j);

    /* A routine sees the device's copy of a global, as the region itself does. */
    double seen[2];
    scale = 5;
#pragma acc serial
    {
        set_offset(0, 7);
        seen[0] = transform(4);
        seen[1] = offsets[0];
    }
    CHECK(seen[0] == (SEPARATE_MEMORY ? 15 : 27) && seen[1] == 7);
    CHECK_EQ(offsets[0], SEPARATE_MEMORY ? 10 : 7);
#pragma acc update self(offsets)
    CHECK_EQ(offsets[0], 7);

    CHECK_EQ(sum_in_library(offsets, 4), 97);
    CHECK_EQ(sum_in_header(offsets, 4), 97);
    return finish();
}
