/* A shared library with its own copy of the runtime, and data that it declares while it loads. */
#include <gangway_abi.h>
#include <openacc.h>

static int declared = 7;

static const gw_item item = {.name = "declared", .action = GW_COPYIN, .parent = GW_ABSENT};
static const gw_site site = {.format = GW_FORMAT, .directive = GW_DECLARE, .file = "library.c",
                             .function = "", .word_count = GW_DIMS, .item_count = 1, .items = &item};

/* The library is linked ahead of its runtime, so this runs before the runtime's constructor. */
__attribute__((constructor(101))) static void declare(void)
{
    gw_word words[GW_DIMS] = {[GW_BASE] = (gw_word)&declared, [GW_SIZE] = sizeof declared};
    __gangway_narrow(0); /* which a runtime too old to have it does not miss */
    __gangway_declare(&site, words);
}

void *declared_data(void)
{
    return &declared;
}

void enter_on_discrete(void *data)
{
    acc_set_device_type(acc_device_discrete);
    acc_copyin(data, sizeof(int));
}

/* False on the host too, so the answer needs both the thread's choice and the present table. */
int has_device_copy(void *data)
{
    void *copy = acc_deviceptr(data);
    return copy && copy != data;
}
