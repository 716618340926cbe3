/* Prints one line per device type, in tab-separated fields: its name, its acc_device_t value, the
 * reason that it is absent (empty if it is present), and the name of each device. */
#include <openacc.h>
#include <stdio.h>

int main(void)
{
    static const acc_device_t types[] = {acc_device_host,   acc_device_nvidia,   acc_device_radeon,
                                         acc_device_opencl, acc_device_discrete, acc_device_pezy};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        const char *absence = acc_device_type_absence(types[i]);
        printf("%s\t%d\t%s", acc_device_type_name(types[i]), (int)types[i], absence ? absence : "");
        for (int number = 0; number < acc_get_num_devices(types[i]); number++)
            printf("\t%s", acc_get_property_string(number, types[i], acc_property_name));
        putchar('\n');
    }
    return fflush(stdout) != 0;
}
