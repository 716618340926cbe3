// flags: -Wno-sign-compare
/* Indices of every integer and pointer type, up to the ends of their ranges. */
#include "shape.h"
#include <limits.h>
#include <stddef.h>
#include <stdint.h>

static void narrow(int zero) {
    SHAPE(signed char i = SCHAR_MIN; i < SCHAR_MAX + zero; i++);
    SHAPE(unsigned char i = 0; i < UCHAR_MAX + zero; i++);
    SHAPE(unsigned char i = UCHAR_MAX; i > zero; i -= 5);
    SHAPE(char i = 'a'; i <= 'z' + zero; i++);
    SHAPE(short i = SHRT_MAX; i > SHRT_MIN + zero; i--);
    SHAPE(unsigned short i = 1; i <= USHRT_MAX - 3 + zero; i += 3);
    SHAPE(unsigned char i = 0; i < zero - 1; i++);
}

static void near_the_limits(int zero) {
    SHAPE(int i = INT_MAX - BIG; i < INT_MAX - zero; i++);
    SHAPE(int i = INT_MIN + BIG; i > INT_MIN + zero; i--);
    SHAPE(int i = INT_MIN + zero; i < INT_MAX - 30000; i += 30000);
    SHAPE(int i = INT_MAX - zero; i >= INT_MIN + 30000; i -= 30000);
    SHAPE(int i = INT_MAX - zero; i < INT_MIN + zero; i++);
    SHAPE(unsigned i = UINT_MAX - BIG; i < UINT_MAX - zero; i++);
    SHAPE(unsigned i = INT_MAX - 50u; i != INT_MAX + 50u + zero; i++);
    SHAPE(unsigned i = UINT_MAX; i > 40000u + zero; i -= 40000);
    SHAPE(unsigned i = BIG; i > 0u + zero; i += -1);
}

static void wide(int zero) {
    SHAPE(long i = (1L << 32) - 50; i < (1L << 32) + BIG + zero; i++);
    SHAPE(long long i = LLONG_MAX - BIG; i < LLONG_MAX - zero; i++);
    SHAPE(int64_t i = INT64_MIN + zero; i < INT64_MAX - (1LL << 50); i += 1LL << 50);
    SHAPE(int64_t i = INT64_MAX - zero; i > INT64_MIN + (1LL << 50); i -= 1LL << 50);
    SHAPE(uint64_t i = zero; i < UINT64_MAX - (1ULL << 50); i += 1ULL << 50);
    SHAPE(uint64_t i = UINT64_MAX - zero; i > UINT64_MAX - BIG; i--);
    SHAPE(size_t i = BIG + zero; i != 0; i--);
    SHAPE(ptrdiff_t i = -BIG; i <= zero; i++);
}

/* The comparison happens in the type that C's conversions choose. */
static void bound_of_another_type(int n) {
    SHAPE(int i = 0; i < (size_t)n; i++);
    SHAPE(int i = -5; i < (unsigned)n; i++);
    SHAPE(unsigned i = 0; i < -(long)n; i++);
    SHAPE(long i = -5; i < (unsigned)n; i++);
    SHAPE(short i = 0; i < (long long)n / 100; i++);
}

static void enumeration(void) {
    enum day { MONDAY = -2, FRIDAY = 2 };
    SHAPE(enum day i = MONDAY; i <= FRIDAY; i++);
}

static void pointers(int n) {
    static struct cell {
        int value;
        char padding[8];
    } cells[BIG + 3];
    static double a[BIG];
#pragma acc parallel loop copy(a)
    for (double *p = a; p < a + n; p++)
        *p += p - a;
    CHECK_EACH(i, n, a[i] == i);

    double *first = a, *end = a + n, *p;
#pragma acc parallel loop copy(first[0 : n])
    for (p = first; p != first + n; ++p)
        *p *= 2;
    CHECK(end[-1] == 2 * (n - 1));

#pragma acc parallel loop copy(cells)
    for (struct cell *c = &cells[n + 2]; c > cells + 2; c -= 3)
        c->value++;
    CHECK_EACH(i, n + 3, cells[i].value == (i > 2 && (n + 2 - i) % 3 == 0));
}

int main(void) {
    narrow(opaque(0));
    near_the_limits(opaque(0));
    wide(opaque(0));
    bound_of_another_type(opaque(BIG));
    enumeration();
    pointers(opaque(BIG));
    return finish();
}
