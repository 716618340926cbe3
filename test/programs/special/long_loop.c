/* Loops of more than 2^32 iterations. */
#include <stdio.h>

int main(void) {
    const long many = (1L << 32) + 3;
    long beyond[3] = {0}, corner = 0;
#pragma acc parallel loop num_gangs(4)
    for (long i = 0; i < many; i++)
        if (i >> 32)
            beyond[i - (1L << 32)] = i;
#pragma acc parallel loop collapse(2) num_gangs(4) copy(corner)
    for (int j = 0; j < 65537; j++)
        for (int i = 0; i < 65536; i++)
            if (j == 65536 && i == 65535)
                corner = 1;
    printf("%ld %ld %ld\n", beyond[0], beyond[2], corner);
}
