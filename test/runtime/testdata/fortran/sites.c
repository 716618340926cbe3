/* The descriptors that the translator would write for host.f90. */
#include <gangway_abi.h>

static const gw_variant at_once = {.async = GW_ABSENT, .wait = GW_ABSENT, .wait_device = GW_ABSENT};

#define SITE(name, kind, clause)                                                                   \
    const gw_site name = {                                                                         \
        .format = GW_FORMAT, .directive = kind, .file = "host.f90", .function = "",                \
        .word_count = GW_DIMS, .item_count = 1, .variants = &at_once,                              \
        .items = &(const gw_item){"x", clause, .parent = GW_ABSENT},                               \
        .condition = GW_ABSENT, .self = GW_ABSENT, .device_num = GW_ABSENT, .default_async = GW_ABSENT}

SITE(data_copyin, GW_DATA, GW_COPYIN);
SITE(host_data, GW_HOST_DATA, GW_USE_DEVICE);
