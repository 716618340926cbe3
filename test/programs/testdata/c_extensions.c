/* C11 and the GNU extensions that headers and macros bring into regions. */
#include "twin.h"
#include <assert.h>
#include <stdbool.h>

#define LARGER(a, b)                                                                               \
    ({                                                                                             \
        __typeof__(a) first_ = (a);                                                                \
        __auto_type second_ = (b);                                                                 \
        first_ > second_ ? first_ : second_;                                                       \
    })

#define KIND(x) _Generic((x), char: 1, int: 2, unsigned: 3, float: 4, double: 5, int *: 6, default: 7)

static void statement_expressions(void) {
    TWIN(int, int x = i; result = LARGER(x++, 500); result += x);
    TWIN(int, int x = 0; result = i % 2 && ({ x = 7; x > 3; }); result += x);
    TWIN(int, int x = 0; while (({ x += 3; x < i % 20; })) result++);
    TWIN(int, for (int k = 0; k < 9; k++) result += ({ if (k == i % 9) break; k % 4; }));
    TWIN(int, result = i % 3 ? ({ int s = 0; for (int k = 0; k < 4; k++) s += i; s; }) : -1);
}

static void generic_selection(void) {
    TWIN(int, char c = i; result = KIND(c) + 10 * KIND(c + c) + 100 * KIND(i + 1u) + c);
    TWIN(int, const float f = i; int v[2] = {i}; result = KIND(f) + 10 * KIND(f * 1.0) + 100 * KIND(v) + v[0]);
    TWIN(int, result = KIND(1L) + _Generic(i, int: i, default: 0));
}

static void builtins(void) {
    TWIN(int, result = __builtin_popcount(i) + 100 * __builtin_clzll(i + 1) + __builtin_ctz(i + 1));
    TWIN(long, result = __builtin_expect(i > 5, 1) ? __builtin_bswap32(i) : 0);
    if (ON_CPU)
        TWIN(int, bool overflowed = __builtin_mul_overflow(i, 1 << 22, &result); result += overflowed);
    TWIN(int, assert(i >= 0); result = i);
}

static void other_extensions(void) {
    TWIN(int, int x = i % 3; result = x++ ?: 9; result += x);
    TWIN(int, switch (i % 20) { case 0 ... 4: result = 1; break; case 10 ... 12: result = 2; });
    TWIN(int, int v[6] = {[1 ... 3] = 7}; result = v[i % 6]);
    if (ON_CPU)
        TWIN(long long, __int128 wide = (__int128)i << 70; result = (long long)(wide / 3 >> 60));
    TWIN(int, register int r = i; int spare __attribute__((unused)); result = __extension__(r + 1));
}

int main(void) {
    statement_expressions();
    generic_selection();
    builtins();
    other_extensions();
    return finish();
}
