/* The usual MAX macro in kernels gives NaN where the serial loop does. */
#include <math.h>
#include <stdio.h>
#define MAX(a, b) ((a) > (b) ? (a) : (b))
int main(void) {
  double change[1000], error = 0;
  for (int i = 0; i < 1000; i++) change[i] = NAN;
#pragma acc kernels
  for (int i = 0; i < 1000; i++) error = MAX(error, change[i]);
  printf("%g\n", error);
  return !isnan(error);
}
