/* Gangs that read one element and write others do not race, so each of them adds to the reduction. */
#include <stdio.h>
int main(void) {
  double a[101], sum = 0;
  a[100] = 1;
#pragma acc parallel num_gangs(4) reduction(+:sum)
  {
    sum += a[100];
#pragma acc loop gang
    for (int i = 0; i < 100; i++) a[i] = i;
  }
  printf("%g\n", sum);
  return sum != 4;
}
