// flags: -w -std=gnu17 -D_FORTIFY_SOURCE=2 -lm
/* Types and constants at the edges of C. */
#include "twin.h"
#include <complex.h>
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#ifdef __x86_64__
#include <immintrin.h>
#endif

struct bits { unsigned long wide : 40, word : 32; long half : 32; };
enum huge { SMALL = 1, HUGE_ONE = 1ULL << 63 };
enum { FOLDED = (int)(10 * 1.5) };
static double table[(int)(FOLDED / 2.0)] = {1, 2, 3};

typedef double vector __attribute__((vector_size(16)));
typedef int loose __attribute__((aligned(1)));
typedef short strict __attribute__((aligned(8)));
struct mixed { char a; vector v[2]; va_list list; register_t word; char b; loose c; strict d; _Atomic(float _Complex) e; int last; };

static void integers(void) {
    TWIN(unsigned long, struct bits b = {i}; result = (unsigned long)b.wide << 35);
    TWIN(long, struct bits b = {0, i, -i}; result = (b.word - 2000) / 2 + (b.half + 1u) / 2);
    TWIN(int, result = (HUGE_ONE > i) + 2 * (sizeof(enum huge) == 8));
    TWIN(double, result = table[i % 7] + sizeof table);
    TWIN(int, int x = i; result = _Generic((const int *)&x, int *: 1, const int *: 2) + *(volatile int *)&x);
    TWIN(int, result = _Alignof(strict) + 10 * _Alignof(loose) + 100 * sizeof(vector));
}

static void members_beside_exotic_ones(void) {
    static struct mixed m = {.word = 1, .c = 20, .d = 300, .last = 4000};
    TWIN(long, result = m.word + m.c + m.d + m.last + i * sizeof m);
}

static void variable_lengths(int n) {
    static int cells[12] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    typedef int row[n];
    int width = n++;
    TWIN(int, row *r = (row *)cells; result = r[i % 4][1] + sizeof(row) + n);
    TWIN(int, result = (i >= 0 ? (int(*)[width])cells : 0)[2][1]);
    TWIN(int, __typeof__((int(*)[width])cells) r = (void *)cells; result = r[i % 4][2]);
    TWIN(int, int k = i % 5 + 1; typedef char line[k++]; line a, b[2]; result = sizeof a + sizeof b + k);
    char(*wide)[n] = 0;
    typedef __typeof__(*wide) same;
    {
        int wide = 1;
        TWIN(int, result = sizeof(same) + wide);
    }
}

static int by_name(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static int apply(int (*f)(void *, void *), int *v) { return f(v, v + 1); }
static double later();

static void library(void) {
    if (ON_CPU)
        TWIN(int, result = !!isdigit(i % 128) + toupper(i % 128) + tolower(i % 128));
    if (ON_CPU)
        TWIN(int, errno = 0; strtol(i % 2 ? "99999999999999999999" : "1", 0, 10); result = errno == ERANGE);
    if (ON_CPU)
        TWIN(int, atomic_int a = i; atomic_fetch_add(&a, 2); a += 3; result = atomic_load(&a));
    if (ON_CPU)
        TWIN(int, int v[3] = {i, 500, 7}; qsort(v, 3, sizeof *v, by_name); result = v[1]);
    if (ON_CPU)
        TWIN(int, int v[2] = {i, 7}; result = apply((int (*)(void *, void *))by_name, v));
    if (ON_CPU)
        TWIN(int, char s[8]; result = snprintf(s, sizeof s, "%d", i) + s[0]);
    if (ON_CPU)
        TWIN(int, char s[8]; memcpy(s, "12345", 6); s[i % 5] = 0; result = strlen(s) + atoi(s));
    TWIN(long, long long x = i, *p = &x; const long long **q = (const long long **)&p; volatile long long **r = (void *)q; result = **q + **r);
    TWIN(double, result = later(i + 0.5f, (char)2) + __builtin_powi(2, i % 5));
    TWIN(double, static const double _Complex z = 1 + 2 * I; result = cimag(z) * i);
}

static double later(double x, int y) { return x * y; }

int main(void) {
    integers();
    members_beside_exotic_ones();
    variable_lengths(opaque(3));
    library();
    return finish();
}
