// Several iterations add to one bin.
// fix: atomic update
#include <stdio.h>

int main(void) {
    int keys[20], bins[4] = {0};
    for (int i = 0; i < 20; i++) keys[i] = i % 4;
#pragma acc parallel loop copyin(keys) copy(bins)
    for (int i = 0; i < 20; i++) { // other
#ifdef FIXED
#pragma acc atomic update
#endif
        bins[keys[i]] += 1; // race: 'bins[0]'
    }
    printf("%d\n", bins[0]);
}
