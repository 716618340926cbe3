double sum(long n, const double *x) {
    double total = 0;
#pragma acc parallel loop copyin(x[0 : n]) reduction(+ : total)
    for (long i = 0; i < n; i++)
        total += x[i];
    return total;
}
