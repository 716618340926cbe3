/* Prints one line per device type, in tab-separated fields: its name, its acc_device_t value, the
 * reason that it is absent (empty if it is present), and the name of each device. If an NVIDIA GPU
 * is listed but cannot be the default, the runtime says why on the standard error. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    static const acc_device_t types[] = {acc_device_host,   acc_device_nvidia,   acc_device_radeon,
                                         acc_device_opencl, acc_device_discrete, acc_device_pezy};
    unsetenv("ACC_DEVICE_TYPE");
    if (acc_get_num_devices(acc_device_nvidia) > 0)
        acc_get_device_type();
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        const char *absence = acc_device_type_absence(types[i]);
        printf("%s\t%d\t%s", acc_device_type_name(types[i]), (int)types[i], absence ? absence : "");
        for (int number = 0; number < acc_get_num_devices(types[i]); number++)
            printf("\t%s", acc_get_property_string(number, types[i], acc_property_name));
        putchar('\n');
    }
    return fflush(stdout) != 0;
}
