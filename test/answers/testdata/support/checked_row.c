#include <assert.h>

#pragma acc routine seq
long checked_elsewhere(long row) {
    assert(row < 64);
    return row;
}

#pragma acc routine vector
void check_all_elsewhere(const long *rows) {
#pragma acc loop vector
    for (int i = 0; i < 64; i++) assert(rows[i] < 64);
}
