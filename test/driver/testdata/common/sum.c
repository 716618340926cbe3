#include <openacc.h>

#include "sum.h"

double sum(int n) {
    double terms[COUNT], total = 0;
    int i;
    for (i = 0; i < n; i++) terms[i] = i;
#pragma acc parallel loop copyin(terms[0:COUNT]) reduction(+:total)
    for (i = 0; i < n; i++) total += terms[i];
    return total;
}
