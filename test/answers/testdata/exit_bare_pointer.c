/* A pointer or pointer member with no section in 'exit data' stands for its mapped target. */
#include "expect.h"
#include <openacc.h>

#define ABSENT(p) (acc_get_device_type() == acc_device_host || !acc_is_present(p, 1))

struct vector {
    int n, *data;
};

static int total(int *p, int n) {
    int s = 0;
#pragma acc enter data copyin(p[0:n])
#pragma acc parallel loop present(p) reduction(+:s)
    for (int i = 0; i < n; i++) s += p[i];
#pragma acc exit data delete(p)
    return s;
}

static void fill(int *p, int from, int to, int value) {
#pragma acc parallel loop present(p[from:to - from])
    for (int i = from; i < to; i++) p[i] = value;
}

static void counts_and_queues(int *p) {
#pragma acc enter data create(p[0:10])
#pragma acc enter data create(p[0:10])
#pragma acc enter data create(p[0:10])
    fill(p, 0, 10, 7);
#pragma acc exit data delete(p)
    EXPECT(acc_is_present(p, 1));
#pragma acc exit data copyout(p) finalize async(2)
#pragma acc wait(2)
    EXPECT(p[9] == 7 && ABSENT(p));

#pragma acc enter data create(p[2:3], p[6:4])
    fill(p, 2, 5, 8);
    fill(p, 6, 10, 9);
#pragma acc exit data copyout(p)
    EXPECT(p[1] == 7 && p[2] == 8 && p[5] == 7 && p[9] == 9 && ABSENT(p + 2) && ABSENT(p + 6));
}

static void members(int *p) {
    struct vector v = {10, p}, none = {0, NULL};
#pragma acc enter data copyin(v, none)
#pragma acc enter data create(v.data[0:10])
    fill(p, 0, 10, 3);
#pragma acc exit data detach(v.data) copyout(v.data) delete(none.data)
    EXPECT(p[9] == 3 && ABSENT(p) && acc_is_present(&v, sizeof v) && acc_is_present(&none, sizeof none));
#pragma acc exit data copyout(v, none)
    EXPECT(v.data == p && ABSENT(&v));
}

static void pointer_that_was_entered_itself(int *p) {
#pragma acc enter data copyin(p[0:10])
#pragma acc enter data copyin(p)
#pragma acc exit data delete(p)
    EXPECT(acc_is_present(p, 1) && ABSENT(&p));
#pragma acc exit data delete(p)
    EXPECT(ABSENT(p));
}

static void table(void) {
    int first[4], second[4], *array[2] = {first, second}, **rows = array;
    for (int k = 1; k <= 2; k++) {
#pragma acc enter data create(rows[0:2][0:4])
        fill(second, 0, 4, k);
#pragma acc exit data copyout(rows)
        EXPECT(second[3] == k && rows[1] == second && ABSENT(first) && ABSENT(rows));
    }
#pragma acc enter data create(array[0:2][0:4])
#pragma acc exit data delete(array)
    EXPECT(ABSENT(second) && ABSENT(array));
}

int main(void) {
    int *p = malloc(10 * sizeof *p);
    for (int k = 1; k <= 3; k++) {
        for (int i = 0; i < 10; i++) p[i] = k;
        EXPECT(total(p, 10) == 10 * k);
    }
    counts_and_queues(p);
    members(p);
    pointer_that_was_entered_itself(p);
    table();
}
