/* A scalar that a region names is also reached through a pointer: with a subscript, as bytes, in a routine, or in a
   loop of one iteration. */
#include <string.h>

double gain;
int count;
static double *to_gain = &gain;

static void double_it(double *p, int at) { p[at] *= 2; }

static int by_subscript(double *p, int at) {
    double out[8];
    gain = 1;
#pragma acc kernels copy(gain)
    {
        p[at] = 5;
        for (int i = 0; i < 8; i++) out[i] = gain;
    }
    return out[7] != 5;
}

static int read_through(const double *p, int n) {
    double out[8];
#pragma acc kernels copy(gain)
    {
        gain = 7;
        for (int i = 0; i < n; i++) out[i] = p[i];
    }
    return out[0] != 7;
}

static int in_routine(void) {
    double out[8];
    gain = 3;
#pragma acc kernels copy(gain)
    {
        double_it(to_gain, 0);
        for (int i = 0; i < 8; i++) out[i] = gain;
    }
    return out[3] != 6;
}

static int as_bytes(unsigned char *bytes) {
    int seen;
    count = 0;
#pragma acc kernels copy(count)
    {
        memset(bytes, 1, sizeof count);
        seen = count;
    }
    return seen != 0x01010101;
}

static int as_bound(int *p) {
    int trips = 0;
    count = 10;
#pragma acc serial copy(count, trips)
    for (int i = 0; i < count; i++) {
        p[0] = 4;
        trips++;
    }
    return trips != 4;
}

static int in_each_iteration(double *p) {
    double out[1];
    gain = 1;
    int n = (int)gain;
#pragma acc parallel loop copy(gain)
    for (int i = 0; i < n; i++) {
        p[i] = 9;
        out[i] = gain;
    }
    return out[0] != 9;
}

int main(void) {
    return by_subscript(&gain, 0) | read_through(&gain, 1) << 1 | in_routine() << 2 |
           as_bytes((unsigned char *)&count) << 3 | as_bound(&count) << 4 | in_each_iteration(&gain) << 5;
}
