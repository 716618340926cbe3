// env: GANGWAY_STAND_IN=1
// A program that knows only one vendor's GPUs can run on any device.
#include <openacc.h>

int main(void) {
	acc_device_t before = acc_get_device_type();
	int rank = 5, sum = 0;
	acc_init(acc_device_nvidia);
	acc_set_device_num(rank % acc_get_num_devices(acc_device_nvidia), acc_device_nvidia);
#pragma acc parallel loop reduction(+ : sum)
	for (int i = 0; i < 100; i++)
		sum += i;
	return sum != 4950 || acc_get_device_type() != before;
}
