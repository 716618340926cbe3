// Vector lanes share their gang's array, here through a routine.
// fix: atomic update
#include <stdio.h>

static void count(int *bins, int key) {
#ifdef FIXED
#pragma acc atomic
#endif
    bins[key]++; // race: 'bins[0]'
}

int main(void) {
    int keys[8][64] = {{0}}, most[8];
#pragma acc parallel loop gang
    for (int j = 0; j < 8; j++) {
        int bins[4] = {0};
#pragma acc loop vector
        for (int i = 0; i < 64; i++) // other
            count(bins, keys[j][i]);
        most[j] = bins[0];
    }
    printf("%d\n", most[0]);
}
