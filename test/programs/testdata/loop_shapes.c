/* Every way to write a countable loop. */
#include "shape.h"

static void tests_and_steps(int n, int three) {
    SHAPE(int i = 0; i < n; i++);
    SHAPE(int i = 0; i <= n; ++i);
    SHAPE(int i = -n; n > i; i += 7);
    SHAPE(int i = -5; n >= i; i = i + 3);
    SHAPE(int i = 1; i < n; i = three + i);
    SHAPE(int i = 2; i != n; i++);
    SHAPE(int i = n; i > 0; i--);
    SHAPE(int i = n; i >= 0; --i);
    SHAPE(int i = n; -n < i; i -= 7);
    SHAPE(int i = n; 4 <= i; i = i - three);
    SHAPE(int i = n; i > 0; i += -2);
    SHAPE(int i = n; -3 != i; i--);
    SHAPE(int i = 0; i != 3 * n; i += 3);
    SHAPE(int i = (n / 2); ((i) < (n - 1) * 2); (i)++);
    SHAPE(int i = 0; i < (n > 50 ? 50 : n); i += three - 1);
}

static void steps_signed_at_run_time(int n, int up, int down) {
    SHAPE(int i = 0; i < n; i += up);
    SHAPE(int i = 0; i <= n; i -= down);
    SHAPE(int i = n; i > 0; i += down);
    SHAPE(int i = n; i >= 0; i -= up);
}

static void empty_and_single(int zero) {
    SHAPE(int i = 0; i < zero; i++);
    SHAPE(int i = 5; i < zero; i += 9);
    SHAPE(int i = 1; i <= zero; i += 9);
    SHAPE(int i = -1; i >= zero; i -= 4);
    SHAPE(int i = zero; i != 0; i++);
    SHAPE(int i = 0; i <= zero; i += 1000);
    SHAPE(unsigned i = 7; i < (unsigned)zero; i++);
}

static void index_declared_outside(int n) {
    long i;
    SHAPE(i = 3; i < n; i += 2);
    VISITS("acc kernels loop reduction(+:trips,digest)", i, i = n; i > 3; i -= 2);
    VISITS("acc parallel loop vector reduction(+:trips,digest)", i, i = n; i >= 3; i -= 5);
}

static void bounds_in_memory(int n) {
    struct {
        int first, last;
    } range = {3, n};
    int limits[2] = {1, n / 2};
    SHAPE(int i = range.first; i <= range.last; i++);
    SHAPE(int i = limits[0]; i < limits[1]; i += limits[0]);
    SHAPE(unsigned long i = 0; i < sizeof limits / sizeof *limits; i++);
}

int main(void) {
    int sizes[] = {BIG, 17, 2};
    for (int s = 0; s < 3; s++) {
        tests_and_steps(opaque(sizes[s]), opaque(3));
        steps_signed_at_run_time(opaque(sizes[s]), opaque(5), opaque(-4));
        index_declared_outside(opaque(sizes[s]));
        bounds_in_memory(opaque(sizes[s]));
    }
    empty_and_single(opaque(0));
    return finish();
}
