// An array is freed with no exit data.
// fix: exit data delete(a[0:n])
#include <stdlib.h>

int main(void) {
    int n = 100;
    double *a = calloc(n, sizeof *a);
#pragma acc enter data copyin(a[0:n]) // other
#ifdef FIXED
#pragma acc exit data delete(a[0:n])
#endif
    free(a); // freed-while-mapped: frees 'a[0:n]'
}
