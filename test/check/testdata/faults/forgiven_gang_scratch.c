// Vector lanes use their gang's array as scratch.
// fix: private(w)
#include <stdio.h>

int main(void) {
    double u[8][64] = {{1}}, sums[8];
#pragma acc parallel loop gang
    for (int j = 0; j < 8; j++) {
        double s = 0, w[2];
#ifndef FIXED
#pragma acc loop vector reduction(+ : s)
#else
#pragma acc loop vector reduction(+ : s) private(w)
#endif
        for (int i = 0; i < 64; i++) // forgiven: needs the clause 'private(w)'
            w[i & 1] = u[j][i], s += w[i & 1];
        sums[j] = s;
    }
    printf("%g\n", sums[0]);
}
