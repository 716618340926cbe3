#include <openacc.h>
#include <stdio.h>

/* No directives, but the right answer needs Gangway's header and runtime. */
int main(void) {
    printf("%d %s\n", _OPENACC, acc_device_type_name(acc_device_discrete));
    return acc_get_num_devices(acc_device_discrete) == 1 ? 0 : 1;
}
