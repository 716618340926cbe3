// flags: -DFROM_COMMAND_LINE=3
/* Directives go through the preprocessor like any other line. */
#include "check.h"
#include "support/region_in_header.h"

static int a[BIG];

#define PRAGMA(...) _Pragma(#__VA_ARGS__)
#define ACC(...) PRAGMA(acc __VA_ARGS__)
#define WHOLE(array) array[0 : LENGTH]
#define LENGTH (BIG)
#define LEVELS gang vector
#define SUM_INTO(variable) reduction(+ : variable)
#define COMBINED parallel loop
#define FOR_EACH(index) for (int index = 0; index < LENGTH; index++)
#define GLUE(left, right) left##right

static void in_clauses(void) {
    long total = 0;
#pragma acc COMBINED LEVELS copyout(WHOLE(a)) SUM_INTO(GLUE(to, tal))
    FOR_EACH(i) {
        a[i] = i;
        total += FROM_COMMAND_LINE;
    }
    CHECK_EACH(i, BIG, a[i] == i);
    CHECK_EQ(total, 3 * BIG);
}

static void pragma_operator(void) {
    ACC(data copy(a)) { ACC(parallel loop) FOR_EACH(i) a[i] = 1; ACC(kernels) FOR_EACH(i) a[i] += i; }
    CHECK_EACH(i, BIG, a[i] == i + 1);
}

static void spelling(void) {
    int count = 0;
    /* clang-format off */
  #  pragma   acc   parallel /* a comment, with copy(nothing) */ \
        num_gangs ( 2 ) , \
        reduc\
tion(+:count) // and another
    count++;
    /* clang-format on */
    CHECK_EQ(count, 2);

#if 0
#pragma acc no such directive
#endif
    const char *text = "\n#pragma acc parallel\n";
    /*
#pragma acc kernels
    */
    CHECK(text[1] == '#');
}

static void definitions_change(void) {
    int count = 0;
#define GANGS 2
#pragma push_macro("GANGS")
#undef GANGS
#define GANGS 30
#pragma acc parallel num_gangs(GANGS) reduction(+ : count)
    count++;
#pragma pop_macro("GANGS")
#pragma acc parallel num_gangs(GANGS) reduction(+ : count)
    count++;
#undef GANGS
    int GANGS = 400;
#pragma acc parallel num_gangs(GANGS) reduction(+ : count)
    count++;
    CHECK_EQ(count, 432);
}

static void positions_survive(void) {
    int before = __LINE__, inside = 0;
#pragma acc serial copyout(inside)
    inside = __LINE__;
    CHECK_EQ(inside, before + 2);
    CHECK_EQ(__builtin_LINE(), before + 4);
}

static void other_pragmas_in_a_region(void) {
#pragma acc parallel loop
    for (int i = 0; i < BIG; i++) {
        a[i] = 0;
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++)
            a[i] += k;
    }
    CHECK_EACH(i, BIG, a[i] == 6);
}

int main(void) {
    in_clauses();
    pragma_operator();
    spelling();
    definitions_change();
    positions_survive();
    other_pragmas_in_a_region();
    CHECK_EQ(sum_in_header(a, BIG), 6 * BIG);
    return finish();
}
