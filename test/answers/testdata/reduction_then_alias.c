/* A loop's reduction clause says nothing of the rest of its region, which may reach the variable in other ways. */
#include "expect.h"

double total;

static void add_one(void) { total += 1; }

int main(void) {
  double sum = 0, *second = &sum, seen = 0;
#pragma acc kernels copy(sum)
  {
    *second = 5;
#pragma acc loop independent reduction(+ : sum)
    for (int i = 0; i < 1000; i++)
      sum += i;
    seen = *second;
    *second += 9;
  }
  EXPECT(seen == 499505 && sum == 499514);

#pragma acc kernels copy(total)
  {
    add_one();
#pragma acc loop independent reduction(+ : total)
    for (int i = 0; i < 1000; i++)
      total += i;
    add_one();
  }
  EXPECT(total == 499502);
  return 0;
}
