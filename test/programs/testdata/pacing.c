/* sync, flush and yield change no result, and must not hang where threads have unequal work. */
#include "check.h"

enum { ROWS = 37, STEPS = 5, LEVEL = 2 };

static int a[BIG], b[BIG], grid[ROWS][ROWS];

static void in_a_loop_that_leaves_threads_over(int n) {
#pragma acc parallel loop copyout(a[0:n])
    for (int i = 0; i < n; i++) {
        a[i] = 0;
        for (int step = 0; step < STEPS; step++) {
            a[i] += i;
#pragma acc yield
#pragma acc chgthread
        }
#pragma acc sync(0)
#pragma acc sync(1)
#pragma acc flush(1)
#pragma acc sync(LEVEL)
#pragma acc flush(2)
#pragma acc sync(3)
#pragma acc flush(3)
#pragma acc sync
#pragma acc flush
    }
    CHECK_EACH(i, n, a[i] == STEPS * i);
}

static void in_branches_and_inner_loops(int n, int steps) {
    long sum = 0;
#pragma acc parallel loop reduction(+ : sum)
    for (int i = 0; i < n; i++) {
        if (i % 3 == 0) {
#pragma acc loop seq
            for (int step = 0; step < steps; step++) {
#pragma acc sync(2)
                sum += 1;
            }
        } else {
#pragma acc flush(1)
            sum += 1000;
        }
    }
    CHECK_EQ(sum, (n + 2) / 3 * steps + 1000L * (n - (n + 2) / 3));
}

static void in_a_nest(int n) {
#pragma acc parallel loop collapse(2) copyout(grid)
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++) {
#pragma acc sync
            grid[j][i] = j * i;
        }
    CHECK_EACH(k, n * n, grid[k / n][k % n] == k / n * (k % n));
}

static void among_the_lanes_of_a_gang(int n) {
#pragma acc parallel loop gang copyout(a[0:n])
    for (int j = 0; j < n; j++) {
        int sum = 0;
        a[j] = j;
#pragma acc sync(1)
        a[j] *= 2;
#pragma acc loop vector reduction(+ : sum)
        for (int i = 0; i < n; i++) {
#pragma acc sync(2)
            sum += i;
        }
#pragma acc flush
        a[j] += sum;
    }
    CHECK_EACH(j, n, a[j] == 2 * j + n * (n - 1) / 2);
}

static void between_loops(void) {
#pragma acc parallel create(a) copyout(b)
    {
#pragma acc loop
        for (int i = 0; i < BIG; i++)
            a[i] = i;
#pragma acc flush
#pragma acc sync
#pragma acc loop
        for (int i = 0; i < BIG; i++)
            b[i] = a[BIG - 1 - i];
    }
    CHECK_EACH(i, BIG, b[i] == BIG - 1 - i);
}

#pragma acc routine seq
static int twice(int x) {
#pragma acc yield
    return 2 * x;
}

static void on_one_thread(void) {
    int x = 1;
#pragma acc serial copy(x) async(ACC_ASYNC_NOVAL)
    {
        x = twice(x);
#pragma acc flush
        x += 1;
    }
#pragma acc wait(ACC_ASYNC_NOVAL)
#pragma acc sync
    CHECK_EQ(twice(x), 6);
    CHECK(ACC_ASYNC_SYNC == acc_async_sync && ACC_ASYNC_NOVAL == acc_async_noval);
}

int main(void) {
    in_a_loop_that_leaves_threads_over(opaque(1));
    in_a_loop_that_leaves_threads_over(opaque(SIZED(9001, 301)));
    in_branches_and_inner_loops(opaque(1001), opaque(STEPS));
    in_a_nest(opaque(ROWS));
    among_the_lanes_of_a_gang(opaque(ROWS));
    between_loops();
    on_one_thread();
    return finish();
}
