/* async and wait order the work as promised, and capture values when the directive is reached. */
#include "check.h"
#include <openacc.h>

static int a[BIG], b[BIG], c[BIG];

static void one_queue_keeps_order(void) {
    FILL(a, BIG, i, 0);
#pragma acc data copy(a)
    {
        for (int step = 1; step <= 9; step++) {
#pragma acc parallel loop async
            for (int i = 0; i < BIG; i++)
                a[i] = 10 * a[i] + step;
        }
#pragma acc wait
        CHECK(acc_async_test_all());
    }
    CHECK_EACH(i, BIG, a[i] == 123456789);
}

static void queues_join(int first) {
#pragma acc enter data create(a, b, c) async(first)
#pragma acc wait(first) async(first + 1)
#pragma acc parallel loop present(a) async(first)
    for (int i = 0; i < BIG; i++)
        a[i] = i;
#pragma acc kernels present(b) async(first + 1)
    for (int i = 0; i < BIG; i++)
        b[i] = 2 * i;
#pragma acc parallel loop present(a, b, c) wait(first, first + 1) async(900)
    for (int i = 0; i < BIG; i++)
        c[i] = a[i] + b[i];
#pragma acc update self(c) wait(queues : 900) async(4)
#pragma acc wait(devnum : 0 : queues : 4)
    CHECK_EACH(i, BIG, c[i] == 3 * i);

#pragma acc serial present(c) async(5)
    c[0] = -1;
#pragma acc exit data copyout(c) delete(a, b) wait
    CHECK_EQ(c[0], -1);
}

static void launch_and_return(int value) {
    int table[2] = {value, value};
#pragma acc parallel loop present(a) firstprivate(table) async(1)
    for (int i = 0; i < BIG; i++)
        a[i] += table[i % 2] + value;
    table[0] = table[1] = opaque(-1000);
}

static void values_outlive_their_variables(void) {
    FILL(a, BIG, i, 0);
#pragma acc data copy(a)
    {
        for (int value = 1; value <= 10; value++)
            launch_and_return(value);
        acc_wait(1);
    }
    CHECK_EACH(i, BIG, a[i] == 110);
}

static void transfers_and_reductions(void) {
    long total = 0;
    FILL(a, BIG, i, 2);
#pragma acc data copyin(a) copyout(b) async(2)
    {
#pragma acc parallel loop async(2) reduction(+ : total)
        for (int i = 0; i < BIG; i++) {
            b[i] = a[i] + 1;
            total += a[i];
        }
    }
#pragma acc wait(2) if (opaque(1))
    CHECK_EQ(total, 2 * BIG);
    CHECK_EACH(i, BIG, b[i] == 3);
}

static void special_queues(void) {
    int x[1] = {0};
#pragma acc serial async(acc_async_sync)
    x[0] = 1;
    CHECK_EQ(x[0], 1);

#pragma acc set default_async(7)
    CHECK_EQ(acc_get_default_async(), 7);
#pragma acc serial async(acc_async_noval)
    x[0] = 2;
#pragma acc wait(7)
    CHECK_EQ(x[0], 2);

#pragma acc serial async(8)
    x[0] = 3;
    int queues[] = {acc_async_sync, 8};
    CHECK_EQ(acc_wait_any(2, queues), 1);
    CHECK_EQ(x[0], 3);
}

int main(void) {
    one_queue_keeps_order();
    queues_join(opaque(1));
    values_outlive_their_variables();
    transfers_and_reductions();
    special_queues();
    return finish();
}
