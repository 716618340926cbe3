// flags: -Mflushz -Mdaz; devices: host discrete
// -Mflushz and -Mdaz reach host code, and every thread of a region.
#include <float.h>

enum { N = 1000 };
static float small[N], halves[N], scaled[N];

int main(void) {
    volatile float least = FLT_MIN, subnormal = 0x1p-130f;
    float held = subnormal;
    for (int i = 0; i < N; i++) small[i] = least;
#pragma acc parallel loop async
    for (int i = 0; i < N; i++) {
        halves[i] = small[i] / 2;
        scaled[i] = held * 0x1p100f;
    }
#pragma acc wait
    for (int i = 0; i < N; i++)
        if (*(unsigned char *)&halves[i] || ((unsigned char *)&halves[i])[2] || scaled[i] != 0) return 1;
    return subnormal * 0x1p100f != 0;
}
