// devices: discrete; env: GANGWAY_DISCRETE_DEVICES=2
/* Each device has its own copy of mapped and declared data. */
#include "check.h"
#include <openacc.h>

static int declared = 5;
#pragma acc declare copyin(declared)

#pragma acc routine seq
static int next_declared(void) { return ++declared; }

int main(void) {
    acc_device_t type = acc_get_device_type();
    int x[1] = {0};
    CHECK_EQ(acc_get_num_devices(type), 2);
    for (int device = 0; device < 2; device++) {
#pragma acc set device_num(device)
        CHECK(!acc_is_present(x, sizeof x));
#pragma acc enter data copyin(x)
#pragma acc serial async(1)
        x[0] += 100 * device + next_declared();
    }
    for (int device = 0; device < 2; device++) {
        acc_set_device_num(device, type);
#pragma acc exit data copyout(x) wait(1)
        CHECK_EQ(x[0], 100 * device + 6);
    }
    CHECK_EQ(declared, 5);

    /* Fresh device memory does not pass for zeros. */
    int fresh[4] = {0}, seen = 0;
#pragma acc serial create(fresh) copyout(seen)
    seen = fresh[1];
    CHECK(seen != 0);
    return finish();
}
