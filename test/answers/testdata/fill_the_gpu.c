// devices: nvidia; env: CUDA_DOUBLE_MEGABYTES=160
// Arrays that total 95% of the device's memory fit, whatever their sizes, and whatever was freed before.
#include <openacc.h>
#include <stdio.h>

static int fills(size_t each) {
    static void *blocks[4096];
    size_t all = acc_get_property(0, acc_get_device_type(), acc_property_memory);
    size_t wanted = all / 100 * 96 / each, count = 0;
    while (count < wanted && (blocks[count] = acc_malloc(each))) count++;
    printf("%zu of %zu blocks of %zu bytes\n", count, wanted, each);
    for (size_t i = 0; i < count; i++) acc_free(blocks[i]);
    return count == wanted;
}

int main(void) {
    return !fills(5 << 20) || !fills((4 << 20) + 4096) || !fills((64 << 10) + 8) || !fills((32 << 20) + 1);
}
