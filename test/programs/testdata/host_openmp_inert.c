// flags: -Wno-unknown-pragmas
/* Without -fopenmp, the omp directives of a source that has both kinds do nothing. */
#include "check.h"

#ifdef _OPENMP
#error "OpenMP was not asked for"
#endif

static int a[BIG];

int main(void) {
    int runs = 0;
#pragma omp parallel num_threads(3) reduction(+ : runs)
    runs++;
    CHECK_EQ(runs, 1);

#pragma omp parallel for
#pragma acc parallel loop
    for (int i = 0; i < BIG; i++)
        a[i] += i;

    long total = 0;
#pragma acc parallel loop reduction(+ : total)
#pragma omp parallel for reduction(+ : total)
    for (int i = 0; i < BIG; i++) {
#pragma omp simd reduction(+ : total)
#pragma acc loop vector reduction(+ : total)
        for (int k = 0; k < 2; k++)
            total += a[i];
    }
    CHECK_EQ(total, (long)BIG * (BIG - 1));

#pragma acc parallel loop copy(runs)
    for (int i = 0; i < BIG; i++) {
#pragma acc atomic
#pragma omp atomic
        runs++;
    }
    CHECK_EQ(runs, BIG + 1);
    return finish();
}
