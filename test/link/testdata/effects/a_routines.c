#pragma acc routine seq
void square(double *y, const double *x, int i) { y[i] = x[i] * x[i]; }

#pragma acc routine seq
void accumulate(double *y, int i) { y[i] += y[i - 1]; }
