// The rows are mapped before their table, so nothing is attached.
// fix: map what it points at
#include <openacc.h>
#include <stdlib.h>

int main(void) {
    double *rows[2] = {calloc(4, sizeof(double)), calloc(4, sizeof(double))};
    for (int i = 0; i < 2; i++) acc_copyin(rows[i], 4 * sizeof(double)); // other
#pragma acc enter data copyin(rows)
#ifdef FIXED
    for (int i = 0; i < 2; i++) acc_attach((void **)&rows[i]);
#endif
#pragma acc parallel loop present(rows)
    for (int i = 0; i < 2; i++) rows[i][3] = 1; // host-pointer: writes 'rows[0][3]'
}
