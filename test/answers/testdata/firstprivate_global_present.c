// files: support/counted_calls.c
/* A global scalar with no clause is firstprivate in a serial region, unless a routine or a pointer there shares it.
   So the region has the host's value, whatever the device holds, and the host may change it while the region waits. */
#include "expect.h"

extern int calls;
#pragma acc routine seq
int count_call(const int *value);

int level;
int seen[2];

static void host_value_wins(void) {
  level = 1;
#pragma acc enter data copyin(level)
  level = 2;
#pragma acc serial
  seen[0] = level + count_call(&level);
#pragma acc exit data delete(level)
  EXPECT(seen[0] == 4);
}

static void host_goes_on(void) {
  level = 3;
#pragma acc serial async(1)
  for (int i = 0; i < 100000; i++)
    seen[0] = count_call(&level);
  level = 4;
#pragma acc wait(1)
  EXPECT(seen[0] == 3 && level == 4);
}

static void routine_shares_it(void) {
  calls = 0;
#pragma acc serial async(1)
  {
    count_call(seen);
    seen[1] = calls;
  }
#pragma acc wait(1)
  EXPECT(seen[1] == 1 && calls == 1);
}

static void pointer_shares_it(int *pointer) {
  level = 5;
#pragma acc enter data copyin(level)
#pragma acc serial
  {
    *pointer = 6;
    seen[0] = level;
  }
#pragma acc exit data copyout(level)
  EXPECT(seen[0] == 6 && level == 6);
}

int main(void) {
  host_value_wins();
  host_goes_on();
  routine_shares_it();
  pointer_shares_it(&level);
  return 0;
}
