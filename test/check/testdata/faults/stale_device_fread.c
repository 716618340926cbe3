// Input is read after the array has gone to the device.
// fix: update device(a)
#include <stdio.h>

int main(void) {
    int a[8] = {0}, input[8] = {0, 0, 3, 4}, sum = 0;
    FILE *file = tmpfile();
    fwrite(input, sizeof input, 1, file);
    rewind(file);
#pragma acc data copyin(a)
    {
        if (fread(a, sizeof a, 1, file) != 1) return 1; // other
#ifdef FIXED
#pragma acc update device(a)
#endif
#pragma acc parallel loop reduction(+:sum)
        for (int i = 0; i < 8; i++) sum += a[i]; // stale-device: reads 'a[2]'
    }
    printf("%d\n", sum);
}
