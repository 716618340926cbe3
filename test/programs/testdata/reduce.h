/* Compares reductions in a region with the same loop on the host. The inputs keep every partial
 * result exact, so the order of combining cannot matter. */
#include "check.h"

/* Each start value differs from the operator's identity, so one that is lost or counted twice
 * shows. The inputs of max are all negative, or small where the type is unsigned, so a wrong
 * identity shows too. */
#define ARITHMETIC_STEP(T, r)                                                                      \
    r##sum += (T)(i % 2000 == 7);                                                                  \
    r##product *= (T)(i % (BIG / 4) == 3 ? 2 : 1);                                                     \
    r##all = r##all && i >= 0;                                                                     \
    r##not_all = r##not_all && i != BIG / 9 * 7;                                                         \
    r##any = r##any || i == BIG / 9 * 8;                                                                 \
    r##none = r##none || i < 0;

#define ARITHMETIC(T)                                                                              \
    do {                                                                                           \
        T sum = 1, product = 3, all = 1, not_all = 1, any = 0, none = 0;                           \
        T h_sum = 1, h_product = 3, h_all = 1, h_not_all = 1, h_any = 0, h_none = 0;               \
        _Pragma("acc parallel loop reduction(+:sum) reduction(*:product) \
                 reduction(&&:all,not_all) reduction(||:any,none)")                                \
        for (int i = 0; i < BIG; i++) { ARITHMETIC_STEP(T, ) }                                     \
        for (int i = 0; i < BIG; i++) { ARITHMETIC_STEP(T, h_) }                                   \
        CHECK(sum == h_sum);                                                                       \
        CHECK(product == h_product);                                                               \
        CHECK(all == h_all && not_all == h_not_all);                                               \
        CHECK(any == h_any && none == h_none);                                                     \
    } while (0)

/* The inputs run from low to low + 96, and from high - 96 to high. */
#define EXTREMES(T, low, high)                                                                     \
    do {                                                                                           \
        T largest = low, smallest = high, stays_high = high, stays_low = low;                      \
        _Pragma("acc parallel loop reduction(max:largest,stays_high) \
                 reduction(min:smallest,stays_low)")                                               \
        for (int i = 0; i < BIG; i++) {                                                            \
            T rising = (T)(low + (i == BIG / 5 * 3 ? 96 : i % 90));                                      \
            T falling = (T)(high - (i == BIG - 1 ? 96 : i % 90));                                  \
            largest = rising > largest ? rising : largest;                                         \
            stays_high = stays_high < rising ? rising : stays_high;                                \
            if (falling < smallest)                                                                \
                smallest = falling;                                                                \
            if (stays_low > falling)                                                               \
                stays_low = falling;                                                               \
        }                                                                                          \
        CHECK(largest == (T)(low + 96) && stays_high == high);                                     \
        CHECK(smallest == (T)(high - 96) && stays_low == low);                                     \
    } while (0)

#define BITWISE_STEP(T, r)                                                                         \
    r##both &= (T) ~(i == BIG / 2 ? 4 : i == BIG - 4 ? 16 : 0);                                   \
    r##either |= (T)(i % (BIG / 3) == 1 ? 1ull << (8 * sizeof(T) - 1 - i / (BIG / 3)) : 0);      \
    r##parity ^= (T)(i * 0x9e3779b97f4a7c15ull);

#define BITWISE(T)                                                                                 \
    do {                                                                                           \
        T both = (T)~1, either = 1, parity = 5, h_both = (T)~1, h_either = 1, h_parity = 5;        \
        _Pragma("acc parallel loop reduction(&:both) reduction(|:either) reduction(^:parity)")     \
        for (int i = 0; i < BIG; i++) { BITWISE_STEP(T, ) }                                        \
        for (int i = 0; i < BIG; i++) { BITWISE_STEP(T, h_) }                                      \
        CHECK_EQ(both, h_both);                                                                    \
        CHECK_EQ(either, h_either);                                                                \
        CHECK_EQ(parity, h_parity);                                                                \
    } while (0)
