// warnings: 1
/* A struct that each iteration assigns before use, in an inner loop of run-time length, is private. */
#include <stdio.h>
#include <stdlib.h>
typedef struct { double x, y; } pair;
int fill(int n, const int *count, double *a, double *b) {
  pair d;
#pragma acc parallel loop copyin(count[0:n]) copy(a[0:n], b[0:n])
  for (int i = 0; i < n; i++) {
    a[i] = b[i] = 0;
    for (int k = 0; k < count[i]; k++) {
      d.x = i;
      d.y = 2.0 * i;
      a[i] += d.x;
      b[i] += d.x + d.y;
    }
  }
  int wrong = 0;
  for (int i = 0; i < n; i++) wrong += b[i] != 3.0 * i * count[i];
  return wrong;
}
int main(void) {
  int n = 1000000, wrong = 0, *count = malloc(n * sizeof *count);
  double *a = malloc(n * sizeof *a), *b = malloc(n * sizeof *b);
  for (int i = 0; i < n; i++) count[i] = 1 + i % 3;
  for (int round = 0; round < 10; round++) wrong += fill(n, count, a, b);
  printf("%d wrong\n", wrong);
  return wrong != 0;
}
