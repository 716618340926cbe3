// warnings: 1
/* An inferred minimum or maximum is the serial loop's in each spelling, wherever NaNs and infinities lie. One that
 * a clause asks for, or whose loop cannot run twice, is NaN if an update has stored one. */
#include <math.h>
#include <stdio.h>

enum { ROWS = 31, COLUMNS = 67, N = ROWS * COLUMNS };
static double x[N], y[N];
static int wrong;

#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))

static void expect(int line, int pattern, double got, double want) {
    if (got != want && !(isnan(got) && isnan(want)))
        wrong++, printf("line %d, pattern %d: %g for %g\n", line, pattern, got, want);
}

#define LIKE_SERIAL(directive, type, start, loop)                                                  \
    do {                                                                                           \
        type m = start;                                                                            \
        loop;                                                                                      \
        type want = m;                                                                             \
        m = start;                                                                                 \
        _Pragma(directive) loop;                                                                   \
        expect(__LINE__, pattern, m, want);                                                        \
    } while (0)
#define EACH for (int i = 0; i < N; i++)

static void compare(int pattern, double start) {
    LIKE_SERIAL("acc kernels", double, start, EACH m = MAX(m, x[i]));
    LIKE_SERIAL("acc kernels", double, start, EACH m = MAX(x[i], m));
    LIKE_SERIAL("acc kernels", float, start, EACH m = MIN(m, (float)x[i]));
    LIKE_SERIAL("acc kernels", double, start, EACH if (x[i] < m) m = x[i]);
    LIKE_SERIAL("acc kernels", double, start, EACH m = fmax(m, x[i]));
    LIKE_SERIAL("acc parallel loop", double, start, EACH m = MAX(m, x[i]));
    LIKE_SERIAL("acc kernels", double, start, for (int j = 0; j < ROWS; j++) for (int i = 0; i < COLUMNS; i++) {
        y[j * COLUMNS + i] = 2 * x[j * COLUMNS + i];
        m = MAX(m, y[j * COLUMNS + i]);
    });
    LIKE_SERIAL("acc parallel loop reduction(max : m)", double, start, EACH if (x[i] > m || isnan(x[i])) m = x[i]);

    double sticky = start, asked = start, in_place = start;
    EACH {
        sticky = x[i] > sticky || isnan(x[i]) ? x[i] : sticky;
        y[i] = x[i];
    }
#pragma acc parallel loop reduction(max : asked)
    EACH asked = MAX(asked, x[i]);
    expect(__LINE__, pattern, asked, sticky);
#pragma acc kernels
    EACH {
        in_place = MAX(in_place, y[i]);
        y[i] = 0;
    }
    expect(__LINE__, pattern, in_place, sticky);
}

int main(void) {
    for (int pattern = 0; pattern < 7; pattern++) {
        EACH x[i] = pattern == 0 ? NAN : pattern == 1 ? -INFINITY : (i * 37 % 101) * (N - i);
        x[N / 2] = pattern == 2 ? NAN : pattern == 3 ? INFINITY : x[N / 2];
        x[N - 1] = pattern == 4 ? NAN : x[N - 1];
        compare(pattern, pattern == 1 ? -INFINITY : pattern == 5 ? NAN : 1);
    }
    return wrong != 0;
}
