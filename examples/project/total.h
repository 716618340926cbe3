/* Adds n numbers that are already on the device. */
double total(int n, const double *values);
