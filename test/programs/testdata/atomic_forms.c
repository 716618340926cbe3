/* Each form of atomic computes what its statement computes without the directive. */
#include "check.h"

#define FORM(T, directive, ...)                                                                    \
    do {                                                                                           \
        T got[2], want[2];                                                                         \
        {                                                                                          \
            T x = 12, v = 1;                                                                       \
            _Pragma("acc serial copy(x, v)") { _Pragma(directive) __VA_ARGS__ }                    \
            got[0] = x, got[1] = v;                                                                \
        }                                                                                          \
        {                                                                                          \
            T x = 12, v = 1;                                                                       \
            __VA_ARGS__                                                                            \
            want[0] = x, want[1] = v;                                                              \
        }                                                                                          \
        CHECK(got[0] == want[0] && got[1] == want[1]);                                             \
    } while (0)

#define UPDATE(T, ...) FORM(T, "acc atomic update", __VA_ARGS__)
#define CAPTURE(T, ...) FORM(T, "acc atomic capture", __VA_ARGS__)

static void updates(int three) {
    FORM(double, "acc atomic read", v = x;);
    FORM(float, "acc atomic write", x = three + 0.5f;);
    FORM(int, "acc atomic", x++;);
    UPDATE(char, x--;);
    UPDATE(double, ++x;);
    UPDATE(unsigned long, --x;);
    UPDATE(short, x += three;);
    UPDATE(float, x -= three;);
    UPDATE(int, x *= 1.5;);
    UPDATE(int, x += -0.5;);
    UPDATE(long, x /= three;);
    UPDATE(unsigned, x &= three + 3;);
    UPDATE(unsigned char, x ^= three * 70;);
    UPDATE(long long, x |= three;);
    UPDATE(long long, x <<= three * 11;);
    UPDATE(int, x >>= three - 1;);
    UPDATE(int, x = x - three * 2;);
    UPDATE(int, x = three * 2 - x;);
    UPDATE(double, x = three / x;);
    UPDATE(int, x = three << x;);
    UPDATE(int, x = three + 4 + x;);
    if (ON_CPU)
        UPDATE(long double, (x) = (x) * (three + 1););
    UPDATE(double _Complex, x *= three;);
}

static void captures(int three) {
    CAPTURE(int, v = x++;);
    CAPTURE(float, v = x--;);
    CAPTURE(short, v = ++x;);
    CAPTURE(long, v = --x;);
    CAPTURE(unsigned char, v = x *= three * 10;);
    CAPTURE(int, v = x = x / three;);
    CAPTURE(double, v = x = three - x;);
    CAPTURE(int, { v = x; x += three; });
    CAPTURE(int, { x ^= three; v = x; });
    CAPTURE(double, { v = x; x = x * three; });
    CAPTURE(int, { v = x; x = 100000 >> x; });
    CAPTURE(long, { x = x - three; v = x; });
    CAPTURE(float, { x = three / x; v = x; });
    CAPTURE(double, { v = x; x = three; });
    CAPTURE(int, { v = x; x++; });
    CAPTURE(int, { v = x; ++x; });
    CAPTURE(int, { ++x; v = x; });
    CAPTURE(int, { x++; v = x; });
    CAPTURE(int, { v = x; x--; });
    CAPTURE(int, { v = x; --x; });
    CAPTURE(int, { --x; v = x; });
    CAPTURE(int, { x--; v = x; });
}

static void operands_are_evaluated_once(void) {
    int cells[3] = {0, 0, 0}, calls = 0;
    double captured = 0;
#pragma acc serial copy(calls, captured)
    {
#pragma acc atomic
        cells[1] *= ++calls;
#pragma acc atomic capture
        captured = cells[2] += 2.5 * ++calls;
    }
    CHECK(calls == 2 && cells[2] == 5 && captured == 5);
}

int main(void) {
    updates(opaque(3));
    captures(opaque(3));
    operands_are_evaluated_once();

    int on_host = 1;
#pragma acc atomic
    on_host += 2;
    CHECK_EQ(on_host, 3);
    return finish();
}
