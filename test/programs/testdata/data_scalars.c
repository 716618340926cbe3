/* A kernels region that only reads a scalar has the device's value if there is one, and else the host's. */
#include "check.h"

enum { N = 100 };
static int count, marks[N];

static void mark(int value) {
#pragma acc kernels present(marks) async(1)
    for (int i = 0; i < count; i++)
        marks[i] = value;
}

int main(void) {
#pragma acc enter data copyin(marks)
    count = 30;
    mark(1);
    count = 20;
#pragma acc enter data copyin(count)
#pragma acc serial present(count) async(1)
    count = 10;
    mark(2);
#pragma acc wait
#pragma acc exit data delete(count) copyout(marks)
    CHECK_EACH(i, N, marks[i] == (i < 10 ? 2 : i < 30));
    CHECK_EQ(count, SEPARATE_MEMORY ? 20 : 10);
    return finish();
}
