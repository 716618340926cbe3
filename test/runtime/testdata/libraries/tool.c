/* A profiling tool that prints its NAME when a device starts. */
#include <acc_prof.h>
#include <stdio.h>

static void announce(acc_prof_info *where, acc_event_info *what, acc_api_info *api)
{
    (void)what, (void)api;
    printf("%s saw device type %d\n", NAME, (int)where->device_type);
}

void acc_register_library(acc_prof_reg add, acc_prof_reg drop, acc_prof_lookup_func lookup)
{
    (void)drop, (void)lookup;
    add(acc_ev_device_init_start, announce, acc_reg);
}
