/* Several sections of one array are present, and a region with no clause works on any or all of them. */
#include "expect.h"
#include <openacc.h>
#include <pthread.h>

static double whole[200];

static void set(double *a, int from, int to, double value) {
#pragma acc parallel loop
    for (int i = from; i < to; i++) a[i] = value;
}

static void entered(double *a) {
    int order[200];
    for (int i = 0; i < 200; i++) order[i] = 199 - i;
#pragma acc enter data copyin(a[0:100])
    set(a, 100, 200, 1); /* absent, though the pointer leads to present data */
    set(a, 90, 110, 2);
    EXPECT(a[105] == 2 && a[150] == 1);
#pragma acc enter data copyin(a[100:100])
    set(a, 150, 200, 3);
    set(a, 0, 50, 4);
    set(a, 98, 102, 5);
#pragma acc parallel loop async(1)
    for (int i = 0; i < 200; i++) a[order[i]] += 10;
#pragma acc parallel loop present(a[0:100], a[100:100]) async(1)
    for (int i = 0; i < 200; i++) a[i] += 100;
#pragma acc exit data copyout(a[0:100]) wait
#pragma acc exit data copyout(a[100:100])
    EXPECT(a[0] == 114 && a[95] == 112 && a[99] == 115 && a[100] == 115 && a[120] == 111 && a[199] == 113);
}

static void entered_by_calls(double *a) {
    acc_create(a, 100 * sizeof *a);
    acc_create(a + 100, 100 * sizeof *a);
    set(a, 0, 200, 1);
#pragma acc parallel loop present(a)
    for (int i = 100; i < 200; i++) a[i] += 1;
    acc_copyout(a, 100 * sizeof *a);
    acc_copyout(a + 100, 100 * sizeof *a);
    EXPECT(a[99] == 1 && a[100] == 2);
}

static void nested(void) {
#pragma acc data copy(whole[0:100])
#pragma acc data copy(whole[100:100])
#pragma acc parallel loop
    for (int i = 0; i < 200; i++) whole[i] = i;
    EXPECT(whole[50] == 50 && whole[150] == 150);
}

/* An attached pointer and the array's own name lead to one copy. */
static void attached(double *a) {
    struct { double *upper; } view = {a + 100};
#pragma acc data copy(a[0:100], view, view.upper[0:100])
#pragma acc serial
    {
        a[99] = a[100] = 6;
        view.upper[1] = view.upper[0] + 1;
    }
    EXPECT(a[99] == 6 && a[101] == 7);
}

static void *count_column(void *first) {
    double *column = first;
    for (int round = 0; round < 20; round++) {
#pragma acc parallel loop
        for (int i = 0; i < 100; i++) column[2 * i] += 1;
    }
    return NULL;
}

static void threads(void) {
    double *a = calloc(200, sizeof *a);
    pthread_t other;
    pthread_create(&other, NULL, count_column, a + 1);
    count_column(a);
    pthread_join(other, NULL);
    for (int i = 0; i < 200; i++) EXPECT(a[i] == 20);
}

int main(void) {
    double *a = calloc(200, sizeof *a);
    entered(a);
    entered_by_calls(a);
    nested();
    attached(a);
    threads();
}
