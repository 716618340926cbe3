// An array grows inside its data region.
// fix: after the end of that data construct
#include <stdlib.h>

int main(void) {
    int *a = calloc(100000, sizeof *a);
#pragma acc data copy(a[0:100000]) // other
    {
#ifndef FIXED
        a = realloc(a, 4000000); // freed-while-mapped: frees 'a[0:100000]'
#endif
    }
#ifdef FIXED
    a = realloc(a, 4000000);
#endif
    free(a);
}
