// A struct is copied, but not what its member points at.
// fix: copyin(v.data[0:n])
#include <stdlib.h>

int main(void) {
    struct { int n; double *data; } v = {8, calloc(8, sizeof(double))};
#pragma acc enter data copyin(v)
#ifdef FIXED
#pragma acc enter data copyin(v.data[0:8])
#endif
#pragma acc parallel loop present(v) // other
    for (int i = 0; i < 8; i++) v.data[i] = i; // host-pointer: writes 'v.data[0]'
}
