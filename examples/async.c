/* Data that stays on the device, and queues that overlap transfers with work.
 *
 *     ACC_DEVICE_TYPE=discrete GANGWAY_TRACE=1 gangway run examples/async.c
 *
 * The discrete device has memory of its own, as a GPU does. Remove an update, and the
 * answer goes wrong there, although it stays right on the host device. */
#include <stdio.h>

enum { BLOCKS = 4, BLOCK = 250000, N = BLOCKS * BLOCK };

int main(void) {
    static double values[N];
#pragma acc enter data create(values)

    for (int block = 0; block < BLOCKS; block++) {
        int first = block * BLOCK;
        for (int i = first; i < first + BLOCK; i++)
            values[i] = i;

        /* These three run in order on one queue, while the host fills the next block. */
#pragma acc update device(values[first : BLOCK]) async(block)
#pragma acc parallel loop present(values) async(block)
        for (int i = first; i < first + BLOCK; i++)
            values[i] = 2 * values[i] + 1;
#pragma acc update self(values[first : BLOCK]) async(block)
    }
#pragma acc wait
#pragma acc exit data delete(values)

    double sum = 0;
    for (int i = 0; i < N; i++)
        sum += values[i];
    printf("the first %d odd numbers add up to %.0f\n", N, sum);
    return 0;
}
