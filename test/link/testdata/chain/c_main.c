// A chain of calls through two other files is inlined, and sees the current values of their globals.
// says: 'shifted' is inlined
// says: 'smooth' is inlined
#pragma acc routine seq
double shifted(const double *x, long i);
void set_shift(double value);
extern double scale;

enum { N = 1000 };

int main(void) {
    static double x[N], y[N];
    for (int i = 0; i < N; i++) x[i] = i;
    for (int round = 1; round <= 3; round++) {
        scale = round;
        set_shift(10 * round);
#pragma acc parallel loop copyin(x) copy(y)
        for (int i = 1; i < N - 1; i++) y[i] = shifted(x, i);
        for (int i = 1; i < N - 1; i++)
            if (y[i] != round * i + 10 * round) return 1;
    }
    return 0;
}
