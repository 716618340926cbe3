/* The functions of libgfortran that take the items of I/O lists. A C program has none of them. */

#define OPTIONAL_WRAPPER(result, name, parameters)                                                 \
    extern result __real_##name parameters __attribute__((weak));                                  \
    EXPORTED result __wrap_##name parameters

/* Output reads an item before the call, and input may have written it afterwards. */
#define ITEM_WRAPPERS(type, size_type, bytes)                                                      \
    OPTIONAL_WRAPPER(void, _gfortran_transfer_##type##_write, (void *statement, void *item, size_type size)) \
    {                                                                                              \
        watch_range(CALLER, item, bytes, READS);                                                   \
        __real__gfortran_transfer_##type##_write(statement, item, size);                           \
    }                                                                                              \
    OPTIONAL_WRAPPER(void, _gfortran_transfer_##type, (void *statement, void *item, size_type size)) \
    {                                                                                              \
        __real__gfortran_transfer_##type(statement, item, size);                                   \
        watch_range(CALLER, item, bytes, MAY_WRITE);                                               \
    }
ITEM_WRAPPERS(integer, int, (size_t)size)
ITEM_WRAPPERS(logical, int, (size_t)size)
ITEM_WRAPPERS(real, int, (size_t)size)
ITEM_WRAPPERS(complex, int, 2 * (size_t)size)
ITEM_WRAPPERS(character, size_t, size)

static void watch_dimension(const void *caller, const struct descriptor *array, int d, const char *start, enum access access)
{
    if (d < 0) {
        watch_range(caller, start, array->element_bytes, access);
        return;
    }
    const struct descriptor_dim *dim = &array->dims[d];
    ptrdiff_t count = dim->upper - dim->lower + 1, step = dim->stride * (ptrdiff_t)array->element_bytes;
    if (d == 0 && dim->stride == 1 && count > 0)
        watch_range(caller, start, (size_t)count * array->element_bytes, access);
    else
        for (ptrdiff_t i = 0; i < count; i++)
            watch_dimension(caller, array, d - 1, start + i * step, access);
}

static void watch_array(const void *caller, const struct descriptor *array, enum access access)
{
    if (arena.bytes)
        watch_dimension(caller, array, array->rank - 1, array->base, access);
}

OPTIONAL_WRAPPER(void, _gfortran_transfer_array_write, (void *statement, struct descriptor *array, int kind, size_t length))
{
    watch_array(CALLER, array, READS);
    __real__gfortran_transfer_array_write(statement, array, kind, length);
}

OPTIONAL_WRAPPER(void, _gfortran_transfer_array, (void *statement, struct descriptor *array, int kind, size_t length))
{
    __real__gfortran_transfer_array(statement, array, kind, length);
    watch_array(CALLER, array, MAY_WRITE);
}
