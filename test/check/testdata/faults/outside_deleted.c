// A device pointer outlives its mapping.
// fix: enter data
#include <openacc.h>

int main(void) {
    static int a[16];
    int *device = acc_copyin(a, sizeof a); // other
#ifndef FIXED
    acc_delete(a, sizeof a);
#endif
#pragma acc parallel loop deviceptr(device)
    for (int i = 0; i < 16; i++) device[i] = i; // outside-section: no longer allocated
}
