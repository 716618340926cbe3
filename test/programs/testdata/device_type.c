/* device_type clauses take effect on the device that they name, chosen at run time. */
#include "check.h"
#include <openacc.h>

static int a[BIG];

static void gangs(int on_host) {
    int count = 0;
#pragma acc parallel reduction(+ : count) num_gangs(2) device_type(host) num_gangs(3)
    count++;
    CHECK_EQ(count, on_host ? 3 : 2);

    count = 0;
#pragma acc parallel reduction(+ : count) dtype(*) num_gangs(4) dtype(nvidia, multicore) num_gangs(5)
    count++;
    CHECK_EQ(count, on_host || acc_get_device_type() == acc_device_nvidia ? 5 : 4);

    count = 0;
#pragma acc parallel reduction(+ : count) num_gangs(6) device_type(another_vendor) num_gangs(7)
    count++;
    CHECK_EQ(count, 6);
}

/* A sequential loop runs whole in every gang. */
static void schedules(int on_host) {
    int count = 0;
#pragma acc parallel num_gangs(2) reduction(+ : count)
    {
#pragma acc loop reduction(+ : count) device_type(host) seq device_type(*) gang
        for (int i = 0; i < 100; i++)
            count++;
    }
    CHECK_EQ(count, on_host ? 200 : 100);

    FILL(a, BIG, i, 0);
#pragma acc parallel loop device_type(host) collapse(2) vector_length(8) device_type(discrete) tile(7, 5)
    for (int j = 0; j < BIG / 333; j++)
        for (int i = 0; i < 333; i++)
            a[j * 333 + i]++;
    CHECK_EACH(i, BIG, a[i] == (i < BIG / 333 * 333));
}

static void queues(int on_host) {
    a[0] = 0;
#pragma acc data copy(a[0 : 1])
    {
#pragma acc serial device_type(host) async(1) device_type(*) async(2)
        a[0] = 8;
#pragma acc update self(a[0 : 1]) device_type(host) wait(1) device_type(*) wait(2)
        CHECK_EQ(a[0], 8);
    }
    CHECK(acc_async_test(on_host ? 1 : 2));
}

static void all(void) {
    int on_host = acc_get_device_type() == acc_device_host;
    gangs(on_host);
    schedules(on_host);
    queues(on_host);
}

int main(void) {
#pragma acc init
    all();
#pragma acc set device_type(discrete)
    CHECK_EQ(acc_get_device_type(), 16);
    all();
#pragma acc shutdown device_type(discrete)
#pragma acc set device_type(host) device_num(0)
    CHECK_EQ(acc_get_device_type(), acc_device_host);
    all();
#pragma acc shutdown
    return finish();
}
