/* Compares the indices that a loop visits in a region with those that it visits on the host. The
 * index must be named i. */
#include "check.h"

#define SCRAMBLE(x) (((x) ^ (x) >> 7) * 0x9e3779b97f4a7c15ull)

#define VISITS(directive, position, ...)                                                           \
    do {                                                                                           \
        unsigned long long trips = 0, digest = 0, host_trips = 0, host_digest = 0;                 \
        _Pragma(directive) for (__VA_ARGS__) {                                                     \
            trips++;                                                                               \
            digest += SCRAMBLE((unsigned long long)(position));                                    \
        }                                                                                          \
        for (__VA_ARGS__) {                                                                        \
            host_trips++;                                                                          \
            host_digest += SCRAMBLE((unsigned long long)(position));                               \
        }                                                                                          \
        CHECK_EQ(trips, host_trips);                                                               \
        CHECK(digest == host_digest);                                                              \
    } while (0)

#define SHAPE(...) VISITS("acc parallel loop reduction(+:trips,digest)", i, __VA_ARGS__)
