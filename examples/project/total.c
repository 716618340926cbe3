#include "total.h"

double total(int n, const double *values) {
    double sum = 0;
#pragma acc parallel loop present(values[0 : n]) reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += values[i];
    return sum;
}
