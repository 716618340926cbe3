/* Starts the default device. It is valid C89 and C++, to try the headers in every dialect. */
#include <acc_prof.h>
#include <openacc.h>

int main(void)
{
    acc_init(acc_device_default);
    acc_wait(acc_async_noval);
    return acc_prof_lookup("nothing") != 0;
}
