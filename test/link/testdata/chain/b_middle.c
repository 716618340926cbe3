#pragma acc routine seq
double smooth(const double *x, long i);

static double shift = 1;
void set_shift(double value) { shift = value; }

#pragma acc routine seq
double shifted(const double *x, long long i) { return smooth(x, i) + shift; }
