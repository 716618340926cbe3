// A checkpoint is written from the host's copy, whose elements are single bytes.
// fix: update self(pixels)
#include <stdio.h>

int main(void) {
    static unsigned char pixels[99];
    FILE *file = tmpfile();
#pragma acc data copyin(pixels)
    {
#pragma acc parallel loop
        for (int i = 0; i < 99; i++) pixels[i] = i > 50; // other
#ifdef FIXED
#pragma acc update self(pixels)
#endif
        fwrite(pixels, 1, 99, file); // stale-host: reads 'pixels[51]'
    }
}
