/* Every reduction operator on every integer type. */
#include "reduce.h"
#include <limits.h>

#define EVERY_OPERATOR(T, low, high)                                                               \
    ARITHMETIC(T);                                                                                 \
    EXTREMES(T, low, high);                                                                        \
    BITWISE(T)

static void booleans(void) {
    _Bool sum = 0, all = 1, any = 0, largest = 0, smallest = 1, parity = 0;
#pragma acc parallel loop reduction(+ : sum) reduction(&& : all) reduction(| : any)                \
    reduction(max : largest) reduction(min : smallest) reduction(^ : parity)
    for (int i = 0; i < BIG; i++) {
        _Bool rare = i < 256;
        sum += rare;
        all = all && i < BIG;
        any |= rare;
        largest = rare > largest ? rare : largest;
        smallest = rare < smallest ? rare : smallest;
        parity ^= 1;
    }
    CHECK(sum == 1 && all == 1 && any == 1);
    CHECK(largest == 1 && smallest == 0 && parity == BIG % 2);
}

static void unsigned_sums_wrap(void) {
    unsigned char small = 0;
    unsigned product = 1, host_product = 1;
#pragma acc parallel loop reduction(+ : small) reduction(* : product)
    for (int i = 0; i < BIG; i++) {
        small += 3;
        product *= 2 * i + 1;
    }
    for (int i = 0; i < BIG; i++)
        host_product *= 2 * i + 1;
    CHECK_EQ(small, 3 * BIG % 256);
    CHECK_EQ(product, host_product);
}

int main(void) {
    EVERY_OPERATOR(char, CHAR_MIN, CHAR_MAX);
    EVERY_OPERATOR(signed char, SCHAR_MIN, SCHAR_MAX);
    EVERY_OPERATOR(unsigned char, 0, UCHAR_MAX);
    EVERY_OPERATOR(short, SHRT_MIN, SHRT_MAX);
    EVERY_OPERATOR(unsigned short, 0, USHRT_MAX);
    EVERY_OPERATOR(int, INT_MIN, INT_MAX);
    EVERY_OPERATOR(unsigned, 0u, UINT_MAX);
    EVERY_OPERATOR(long, LONG_MIN, LONG_MAX);
    EVERY_OPERATOR(unsigned long long, 0ull, ULLONG_MAX);
    booleans();
    unsigned_sums_wrap();
    return finish();
}
