// Memory from acc_malloc is not cleared.
// fix: acc_memcpy_to_device
#include <openacc.h>
#include <stdlib.h>

int main(void) {
    int *counts = acc_malloc(8 * sizeof *counts); // other
#ifdef FIXED
    acc_memcpy_to_device(counts, (int[8]){0}, 8 * sizeof *counts);
#endif
#pragma acc parallel loop deviceptr(counts)
    for (int i = 0; i < 8; i++) counts[i]++; // uninitialized: reads 'counts[0]'
    acc_free(counts);
}
