/* A serial region computes what plain C would with globals: one that a pointer leads to, an array whose length
   comes later, and one that a function uses which exists only inline. */
#include "expect.h"

extern long later[];
int total, *place = &total, step = 2;

extern inline __attribute__((always_inline, gnu_inline)) int stepped(int x) { return x + step; }

int main(void) {
    int seen = 0;
#pragma acc serial copy(seen)
    {
        *place = stepped((int)later[1]);
        seen = total;
    }
    EXPECT(seen == 9 && total == 9);
    return 0;
}

long later[] = {5, 7};
