// flags: -Wno-sign-compare
/* Conversions, operators and the order of side effects are C's. */
#include "twin.h"
#include <limits.h>

static void conversions(void) {
    TWIN(long long, unsigned char c = i; result = c + c - (unsigned char)(c + c) + ~c);
    TWIN(long long, signed char c = i; c >>= 1; c += 100; result = c);
    TWIN(long long, result = (i - 500 < 7u) + 2 * (i - 500L < 7u) + (i - 500) / 2u);
    TWIN(long long, result = (i - 500) / 7 * 100 + (i - 500) % 7 + ((i - 500) >> 2));
    TWIN(long long, result = i % 2 ? -1 : 1u);
    TWIN(long long, int x = i; x *= 1.5; x -= 0.5; result = x);
    TWIN(long long, unsigned short s = 65535; s /= -1 - i % 2; result = s);
    TWIN(long long, _Bool b = i / 2000.0; _Bool c = i & 256; c += i % 2; result = b + 2 * c);
    TWIN(long long, result = (1LL << i % 60) + (1u << i % 32) + (long long)sizeof(1 << 2L));
    TWIN(double, result = (float)(i * 0.1) + (double)(i / 3) + i / 4.0f);
    TWIN(double, float f = 16777216; f += i % 2; result = f + (double)(ULLONG_MAX - i));
    if (ON_CPU)
        TWIN(long double, result = 1.0L + i * 0x1p-60L);
}

static void constants(void) {
    TWIN(long long, result = 'a' + '\377' + '\x41' + L'é' + 0777 + 0xFFu + 0b101 + i);
    TWIN(long long, result = sizeof 2147483648 + 10 * sizeof 0x80000000 + 100 * sizeof 'a');
    TWIN(long long, result = i % 2 ? LLONG_MIN : INT_MIN);
    TWIN(double, result = i % 3 == 0 ? 0.1f : i % 3 == 1 ? 0x1.fffffffffffffp-2 : 4.9e-324);
    if (ON_CPU)
        TWIN(long double, result = i % 2 ? 0.1L : 1e4000L);
}

static void precedence(void) {
    TWIN(int, result = i - (i - 3) - -i - - -i + +i);
    TWIN(int, result = 1000 / (i % 7 + 1) * 3 + 1000 / ((i % 7 + 1) * 3));
    TWIN(int, result = ((i & 6) == 2) + (i & (6 == 2)) + ((!i) == 0) + ((i | 1) ^ (i & 12)));
    TWIN(int, result = (i % 2 ? i % 3 : 0) ? 5 : i % 5 ? 6 : 7);
    TWIN(int, int x = i, *p = &x; result = 5000 / ++*p; result += (*p)--; result -= -*p);
}

static void side_effects(void) {
    TWIN(int, int x = i % 3; if (x-- && x-- && (x += 5)) result = 100; result += x);
    TWIN(int, int x = 0, y = 0; result = (i % 2 || ++x) + (i % 3 && ++y); result += 10 * x + 100 * y);
    TWIN(int, int x = 0, y = 0; result = i % 2 ? x++ : y--; result += 10 * x + y);
    TWIN(int, int x, y; result = (x = i, y = x + 1, x * y));
    TWIN(int, int v[3] = {1, 2, 3}, k = i % 2; v[k++] += 10; v[k]++; result = v[0] + 20 * v[1] + k);
    TWIN(int, int x = i % 9; while (x-- > 0) result += x % 4; result += x);
    TWIN(int, int x = i; while ((x /= 2) != 0) result++);
    TWIN(int, int x = i % 5; do { if (x == 2) continue; result += x; } while (x-- > 0));
    TWIN(int, unsigned char c; int x; result = x = c = i; result += x);
    TWIN(int, int x = 1; result = sizeof(i + x) + x; (void)x);
    TWIN(int, int divisor = i % 4; result = divisor && 100 / divisor > 40);
    TWIN(int, volatile int x = i; x += 2; result = x);
}

int main(void) {
    conversions();
    constants();
    precedence();
    side_effects();
    return finish();
}
