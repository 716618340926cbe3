// A counter carries a value between iterations.
// fix: 'seq'
#include <stdio.h>

int main(void) {
    int kept[16], next = 0;
#ifndef FIXED
#pragma acc parallel loop copyout(kept)
#else
#pragma acc parallel loop seq copyout(kept)
#endif
    for (int i = 0; i < 16; i++) kept[next++] = i; // forgiven: 'next' carries a value
    printf("%d\n", kept[15]);
}
