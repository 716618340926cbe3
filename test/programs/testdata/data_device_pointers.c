/* host_data, deviceptr and memory from acc_malloc. */
#include "check.h"
#include <openacc.h>

enum { N = 1000 };

static void fill_on_device(int *device, int value) {
#pragma acc parallel loop deviceptr(device)
    for (int i = 0; i < N; i++)
        device[i] = value + i;
}

static void allocated(void) {
    int host[N], *device = acc_malloc(sizeof host);
    fill_on_device(device, 1);
#pragma acc data deviceptr(device)
    {
#pragma acc kernels
        for (int i = 0; i < N; i++)
            device[i] *= 2;
    }
    /* A device address needs no clause. */
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        device[i] += 1;
    acc_memcpy_from_device(host, device, sizeof host);
    CHECK_EACH(i, N, host[i] == 2 * i + 3);

    if (SEPARATE_MEMORY) {
        acc_map_data(host, device, sizeof host);
#pragma acc serial present(host)
        host[0] = -5;
#pragma acc update self(host[0 : 1])
        acc_unmap_data(host);
        CHECK_EQ(host[0], -5);
    }
    acc_free(device);
}

static void use_device(void) {
    int array[N], target[N], *pointer = target, absent[N];
    void *host_address = array, *inside = NULL;
#pragma acc data copyout(array, pointer[0 : N])
    {
#pragma acc host_data use_device(array, pointer)
        {
            inside = &array[0];
            CHECK_EQ(sizeof array, N * sizeof(int));
            fill_on_device(array, 10);
            fill_on_device(pointer, 20);
        }
        CHECK(inside == acc_deviceptr(array) && (inside != host_address) == SEPARATE_MEMORY);
        CHECK(pointer == target);

#pragma acc host_data use_device(array) if (opaque(0))
        inside = array;
        CHECK(inside == host_address);
    }
    CHECK_EACH(i, N, array[i] == 10 + i && target[i] == 20 + i);

#pragma acc host_data use_device(absent) if_present
    inside = absent;
    CHECK(inside == absent);
}

static void addresses_in_a_region_are_the_devices(void) {
    int a[N] = {0};
    unsigned long address = 0;
#pragma acc data copyin(a)
    {
#pragma acc serial copyout(address)
        address = (unsigned long)&a[7];
        CHECK(address == (unsigned long)acc_deviceptr(&a[7]));
        CHECK(acc_hostptr((void *)address) == &a[7]);
    }
}

int main(void) {
    allocated();
    use_device();
    addresses_in_a_region_are_the_devices();
    return finish();
}
