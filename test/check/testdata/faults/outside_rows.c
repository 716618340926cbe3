// Only as many elements are mapped as there are rows.
// fix: widen the section
#include <stdlib.h>

int main(void) {
    int rows = 6, columns = 7;
    float *m = calloc(rows * columns, sizeof *m);
#ifndef FIXED
#pragma acc parallel loop copy(m[0:rows]) // other
#else
#pragma acc parallel loop copy(m[0:rows * columns])
#endif
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++) m[i * columns + j] = 1; // outside-section: writes 'm[6]'
}
