// env: GANGWAY_DISCRETE_DEVICES=8 CUDA_DOUBLE_DEVICES=8
// After acc_set_device_num, acc_init starts only the chosen device.
#include <acc_callback.h>
#include <openacc.h>
#include <stdio.h>
static int started;
static void count(acc_callback_info *p, acc_event_info *e, acc_api_info *a) { (void)p, (void)e, (void)a, started++; }
int main(void) {
    acc_callback_register(acc_ev_device_init_start, count, acc_reg);
    acc_device_t type = acc_get_device_type();
    acc_set_device_num(acc_get_num_devices(type) - 1, type);
    acc_init(type);
    printf("%d devices started\n", started);
    return started != 1;
}
