// flags: -fopenmp
/* Regions inside the user's own OpenMP, which keeps its settings. */
#include "check.h"
#include <omp.h>

enum { SLICES = 4 };
static int a[SLICES][BIG];

int main(void) {
    long totals[SLICES];
    int team = 0;
    omp_set_num_threads(2);
#pragma omp parallel for reduction(max : team)
    for (int s = 0; s < SLICES; s++) {
        int *slice = a[s];
        long total = 0;
#pragma acc parallel loop copyout(slice[0 : BIG]) reduction(+ : total)
        for (int i = 0; i < BIG; i++) {
            slice[i] = s + i;
            total += s;
        }
        totals[s] = total;
        team = omp_get_num_threads();
    }
    CHECK_EQ(team, 2);
    CHECK_EACH(s, SLICES, totals[s] == (long)s * BIG);
    CHECK_EACH(i, BIG, a[0][i] == i && a[SLICES - 1][i] == SLICES - 1 + i);

#pragma acc parallel loop
    for (int i = 0; i < BIG; i++)
        a[0][i] = -i;
    CHECK_EACH(i, BIG, a[0][i] == -i);
    CHECK_EQ(omp_get_max_threads(), 2);
    return finish();
}
