// devices: host discrete
/* The corners of the CPU's vectors: each kind of value and subscript, in lanes that are on and off. */
#include <limits.h>
#include <math.h>
#include <stdbool.h>

#include "twin.h"

enum { N = TWIN_COUNT };
static double reals[N];
static int places[N];
static unsigned char bytes[N];
static bool flags[N];

static void values(void) {
    TWIN(int, signed char c = (signed char)(i * 7); unsigned short s = (unsigned short)(i * 911); if (i % 3) result = c + s;);
    TWIN(long, bool odd = i & 1; bool both = odd && flags[i]; if (both != flags[i]) result = both - 2L * odd + bytes[i];);
    TWIN(unsigned long, unsigned h = i * 2654435761u; if (h >> 31) result = h; else result = (unsigned long)h << (i % 29););
    TWIN(int, int divisor = i % 4 - 1; if (divisor > 0) result = (i - 500) / divisor + (i - 500) % divisor + (int)(sqrt(i) + sqrt(i + 1) + sqrt(i + 2)); else if (i % 2 == 0) result = -1;);
    TWIN(int, int least = i % 5 ? i : INT_MIN, divisor = -1; if (least != INT_MIN) result = least / divisor;);
    long far = opaque(3);
    TWIN(int, if (i % 2) result = i << far;);
    TWIN(float, float x = (float)reals[i]; if (x > 0) result = floorf(x) + copysignf(2, -x); else result = fabsf(truncf(x)););
    TWIN(double, double x = i % 7 ? reals[i] : NAN; result = i % 2 ? fmax(x, 1) : fmin(-1, x););
}

static void subscripts(void) {
    int ten = opaque(10);
    TWIN(double, unsigned before = i - 1u; if (i > 0) result = reals[before];);
    TWIN(double, result = reals[i > 0 ? i - 1 : 0] + 2 * reals[(i + 1) % N] + 4 * reals[N - 1 - i];);
    TWIN(double, int far = places[i] < N ? places[i] : 1 << 30; if (far < N) result = reals[far];);
    TWIN(double, double own[5] = {1, 2, 3}; own[i % 5] += reals[i]; if (i % 8 < 5) result = own[i % 8];);
    TWIN(double, const double *p = reals + i; for (int k = 0; k < 12 && p < reals + N; k++) result += *p++;);
    TWIN(double, struct { double x; int n; } a = {reals[i], i}, b = a; if (i % 3) b.x = b.n; result = a.x + b.x;);
    TWIN(double, int k; for (k = 0; k < ten; k++) result += reals[i]; int after = k + 1; result *= after;);
    const double *missing = opaque(0) ? reals : 0;
    TWIN(double, result = i > N ? *missing : reals[i];);
}

static void library_maths(void) {
    static double wide[N], narrow[N];
#define ALL(f, x) (tan##f(x) + asin##f(x) + acos##f(x) + atan##f(x) + atan2##f(x, 2) + sinh##f(x) + cosh##f(x) + tanh##f(x) + \
    asinh##f(x) + acosh##f(2 + x) + atanh##f(x) + exp2##f(x) + expm1##f(x) + log2##f(2 + x) + log10##f(2 + x) + log1p##f(x) + \
    cbrt##f(x) + hypot##f(x, 2) + erf##f(x) + 2 * erfc##f(x) + exp##f(x) + log##f(2 + x) + sin##f(x) + cos##f(x) + pow##f(2 + x, x))
#pragma acc parallel loop copyout(wide)
    for (int i = 0; i < N; i++)
        wide[i] = ALL(, i / (2.0 * N));
    static float single[N];
#pragma acc parallel loop copyout(single)
    for (int i = 0; i < N; i++)
        single[i] = ALL(f, i / (2.0f * N));
#pragma acc parallel loop copyout(narrow)
    for (int i = 0; i < N; i++)
        narrow[i] = ALL(f, i / (2.0f * N));
    CHECK_EACH(i, N, fabs(wide[i] - ALL(, i / (2.0 * N))) < 1e-13);
    CHECK_EACH(i, N, fabs(single[i] - wide[i]) < 1e-4 && fabs(narrow[i] - wide[i]) < 1e-4);
}

static void the_last_iteration_leaves_its_values(void) {
    double last = 0, out[64];
    int i, n = opaque(64);
#pragma acc kernels copyout(out)
    for (i = 0; i < n; i++) {
        last = 2 * reals[i];
        out[i] = last > 0 ? last : 0;
    }
    CHECK(last == 2 * reals[63] && out[63] == fmax(last, 0));
    CHECK_EQ(i, 64);
}

static void columns_that_start_at_different_rows(void) {
    enum { ROWS = 20, COLUMNS = 45 };
    static int grid[ROWS][COLUMNS];
#pragma acc parallel loop copy(grid)
    for (int i = 0; i < COLUMNS; i++) {
        for (int k = places[i] % 30 - 10; k >= 0; k--)
            grid[k][i] += k + 1;
        for (int k = i % 25; k < ROWS - i % 3; k++)
            grid[k][i] += 100;
    }
    for (int k = 0; k < ROWS; k++)
        CHECK_EACH(i, COLUMNS, grid[k][i] == (k <= places[i] % 30 - 10) * (k + 1) + (k >= i % 25 && k < ROWS - i % 3) * 100);
}

/* No analysis sees that each scalar is assigned before it is used, and one keeps its value from outside. */
static void assigned_under_the_same_test(int n) {
    static double in[1003], out[1003];
    double root = 0, scale = 3;
    FILL(in, n, i, i % 3 ? i : -i);
#pragma acc parallel loop copyin(in) copy(out)
    for (int i = 0; i < n; i++) {
        if (in[i] > 0)
            root = 2 * in[i];
        if (in[i] > 1e6)
            scale = 0;
        out[i] = scale;
        if (in[i] > 0)
            out[i] += root;
    }
    CHECK_EACH(i, n, out[i] == (i % 3 ? 3 + 2 * i : 3));
}

/* The sum outlives the block of the part that is no address arithmetic. */
static void subscripts_from_inner_blocks(int n) {
    static int out[1003];
#pragma acc parallel loop copy(out)
    for (int i = 0; i < n; i++) {
        int sum;
        {
            int part = 3 * (i & 7);
            sum = part + i;
        }
        out[i] = sum;
    }
    CHECK_EACH(i, n, out[i] == 3 * (i & 7) + i);
}

int main(void) {
    subscripts_from_inner_blocks(opaque(1003));
    assigned_under_the_same_test(opaque(1003));
    FILL(reals, N, i, (i * 37 % 101 - 50) / 4.0);
    FILL(places, N, i, i * 613 % (2 * N));
    FILL(bytes, N, i, (unsigned char)(i * 13));
    FILL(flags, N, i, i % 5 > 2);
    values();
    subscripts();
    library_maths();
    the_last_iteration_leaves_its_values();
    columns_that_start_at_different_rows();
    return finish();
}
