/* The routines of gangway_routines.h. Each checks what Fortran has passed, and calls its C namesake. */

/* The user's flags decide how many underscores follow an external name. */
#define UNDERSCORED(name, suffix)                                                                  \
    FOR_FORTRAN __typeof__(fortran_##name) gw_##name##suffix __attribute__((weak, alias("fortran_" #name)))
#define ROUTINE(result, name, parameters, ...)                                                     \
    static result fortran_##name parameters                                                        \
    {                                                                                              \
        __attribute__((unused)) const char *routine = "acc_" #name;                                \
        __VA_ARGS__;                                                                               \
    }                                                                                              \
    UNDERSCORED(name, );                                                                           \
    UNDERSCORED(name, _);                                                                          \
    UNDERSCORED(name, __)

/* An argument of any type and rank, or null if it is absent. */
typedef const struct descriptor *anything;

/* A result that is right as a default integer or logical of either size. */
typedef int64_t default_kind;

static _Noreturn void fail_argument(const char *routine, const char *fault)
{
    struct call call = routine_call(routine);
    fail(&call, acc_error_invalid_argument, "%s", fault);
}

static int64_t integer_at(const char *routine, anything x, ptrdiff_t index)
{
    const void *at = (const char *)x->base + index * (ptrdiff_t)x->element_bytes;
    switch (x->type == FORTRAN_INTEGER ? x->element_bytes : 0) {
    case 1:
        return *(const int8_t *)at;
    case 2:
        return *(const int16_t *)at;
    case 4:
        return *(const int32_t *)at;
    case 8:
        return *(const int64_t *)at;
    }
    fail_argument(routine, "a size, queue or device number is not an integer of 8 bytes or fewer");
}

static int64_t scalar_integer(const char *routine, anything x)
{
    if (!x || x->rank != 0)
        fail_argument(routine, "a size, queue or device number is missing, or is an array");
    return integer_at(routine, x, 0);
}

static int narrowed(const char *routine, int64_t value)
{
    if (value < INT_MIN || value > INT_MAX)
        fail_argument(routine, "a queue or device number does not fit in 32 bits");
    return (int)value;
}

static size_t byte_count(const char *routine, anything bytes)
{
    int64_t count = scalar_integer(routine, bytes);
    if (count < 0)
        fail_argument(routine, "the size is negative");
    return (size_t)count;
}

/* The size of `data`, unless `bytes` gives another. */
static size_t data_bytes(const char *routine, anything data, anything bytes)
{
    if (bytes)
        return byte_count(routine, bytes);
    if (!data->base)
        return 0;
    ptrdiff_t count = 1;
    bool contiguous = true;
    for (const struct descriptor_dim *dim = data->dims; dim < data->dims + data->rank; dim++) {
        contiguous &= extent_of(dim) == 1 || dim->stride == count;
        count *= extent_of(dim);
    }
    if (count > 0 && !contiguous)
        fail_argument(routine, "the array is not contiguous; name it in a directive instead");
    return (size_t)count * data->element_bytes;
}

#define INT(x) narrowed(routine, scalar_integer(routine, x))
#define BYTES byte_count(routine, bytes)

static void pad_string(char *string, size_t length, const char *text)
{
    memset(string, ' ', length);
    if (text)
        memcpy(string, text, strnlen(text, length));
}

ROUTINE(default_kind, get_num_devices, (int type), return acc_get_num_devices(type));
ROUTINE(void, set_device_type, (int type), acc_set_device_type(type));
ROUTINE(default_kind, get_device_type, (void), return acc_get_device_type());
ROUTINE(void, set_device_num, (anything number, int type), acc_set_device_num(INT(number), type));
ROUTINE(default_kind, get_device_num, (int type), return acc_get_device_num(type));
ROUTINE(size_t, get_property, (anything number, int type, int property),
        return acc_get_property(INT(number), type, property));
ROUTINE(void, get_property_string, (anything number, int type, int property, char *string, size_t length),
        pad_string(string, length, acc_get_property_string(INT(number), type, property)));
ROUTINE(void, init, (int type), acc_init(type));
ROUTINE(void, init_device, (anything number, int type), acc_init_device(INT(number), type));
ROUTINE(void, shutdown, (int type), acc_shutdown(type));
ROUTINE(void, shutdown_device, (anything number, int type), acc_shutdown_device(INT(number), type));

FOR_FORTRAN default_kind acc_on_device_(int type)
{
    return acc_on_device(type) != 0;
}
FOR_FORTRAN __typeof__(acc_on_device_) acc_on_device__ __attribute__((alias("acc_on_device_")));

/* Fortran counts the queues from 1. */
static int wait_for_any_listed(const char *routine, int count, anything waits, anything number)
{
    if (count > 0 && waits->rank > 1)
        fail_argument(routine, "the array of queues has more than one dimension");
    int *queues = resize(NULL, count > 0 ? count : 1, sizeof *queues);
    for (int i = 0; i < count; i++)
        queues[i] = narrowed(routine, integer_at(routine, waits, waits->rank ? i * waits->dims[0].stride : i));
    int index = number ? acc_wait_any_device(count, queues, INT(number)) : acc_wait_any(count, queues);
    free(queues);
    return index < 0 ? index : index + 1;
}

ROUTINE(default_kind, async_test, (anything wait), return acc_async_test(INT(wait)) != 0);
ROUTINE(default_kind, async_test_device, (anything wait, anything number),
        return acc_async_test_device(INT(wait), INT(number)) != 0);
ROUTINE(default_kind, async_test_all, (void), return acc_async_test_all() != 0);
ROUTINE(default_kind, async_test_all_device, (anything number), return acc_async_test_all_device(INT(number)) != 0);
ROUTINE(void, wait, (anything wait), acc_wait(INT(wait)));
ROUTINE(void, wait_device, (anything wait, anything number), acc_wait_device(INT(wait), INT(number)));
ROUTINE(void, wait_all, (void), acc_wait_all());
ROUTINE(void, wait_all_device, (anything number), acc_wait_all_device(INT(number)));
ROUTINE(void, wait_async, (anything wait, anything async), acc_wait_async(INT(wait), INT(async)));
ROUTINE(void, wait_device_async, (anything wait, anything async, anything number),
        acc_wait_device_async(INT(wait), INT(async), INT(number)));
ROUTINE(void, wait_all_async, (anything async), acc_wait_all_async(INT(async)));
ROUTINE(void, wait_all_device_async, (anything async, anything number),
        acc_wait_all_device_async(INT(async), INT(number)));
ROUTINE(default_kind, wait_any, (anything count, anything waits),
        return wait_for_any_listed(routine, INT(count), waits, NULL));
ROUTINE(default_kind, wait_any_device, (anything count, anything waits, anything number),
        return wait_for_any_listed(routine, INT(count), waits, number));
ROUTINE(default_kind, get_default_async, (void), return acc_get_default_async());
ROUTINE(void, set_default_async, (anything async), acc_set_default_async(INT(async)));

ROUTINE(void *, malloc, (anything bytes), return acc_malloc(BYTES));
ROUTINE(void, free, (void *address), acc_free(address));

#define LIFETIME_ROUTINES(name)                                                                    \
    ROUTINE(void, name, (anything data, anything bytes), acc_##name(data->base, data_bytes(routine, data, bytes))); \
    ROUTINE(void, name##_async, (anything data, anything bytes, anything async),                   \
            acc_##name##_async(data->base, data_bytes(routine, data, async ? bytes : NULL), INT(async ? async : bytes)))
LIFETIME_ROUTINES(copyin);
LIFETIME_ROUTINES(create);
LIFETIME_ROUTINES(copyout);
LIFETIME_ROUTINES(copyout_finalize);
LIFETIME_ROUTINES(delete);
LIFETIME_ROUTINES(delete_finalize);
LIFETIME_ROUTINES(update_device);
LIFETIME_ROUTINES(update_self);

ROUTINE(default_kind, is_present, (anything data, anything bytes),
        return acc_is_present(data->base, data_bytes(routine, data, bytes)) != 0);
ROUTINE(void, map_data, (anything data, void *address, anything bytes), acc_map_data(data->base, address, BYTES));
ROUTINE(void, unmap_data, (anything data), acc_unmap_data(data->base));
ROUTINE(void *, deviceptr, (anything data), return acc_deviceptr(data->base));
ROUTINE(void *, hostptr, (void *address), return acc_hostptr(address));

ROUTINE(void, memcpy_to_device, (void *to, anything from, anything bytes), acc_memcpy_to_device(to, from->base, BYTES));
ROUTINE(void, memcpy_to_device_async, (void *to, anything from, anything bytes, anything async),
        acc_memcpy_to_device_async(to, from->base, BYTES, INT(async)));
ROUTINE(void, memcpy_from_device, (anything to, void *from, anything bytes),
        acc_memcpy_from_device(to->base, from, BYTES));
ROUTINE(void, memcpy_from_device_async, (anything to, void *from, anything bytes, anything async),
        acc_memcpy_from_device_async(to->base, from, BYTES, INT(async)));
ROUTINE(void, memcpy_device, (void *to, void *from, anything bytes), acc_memcpy_device(to, from, BYTES));
ROUTINE(void, memcpy_device_async, (void *to, void *from, anything bytes, anything async),
        acc_memcpy_device_async(to, from, BYTES, INT(async)));
ROUTINE(void, memcpy_d2d, (anything to, anything from, anything bytes, anything to_number, anything from_number),
        acc_memcpy_d2d(to->base, from->base, BYTES, INT(to_number), INT(from_number)));
ROUTINE(void, memcpy_d2d_async,
        (anything to, anything from, anything bytes, anything to_number, anything from_number, anything async),
        acc_memcpy_d2d_async(to->base, from->base, BYTES, INT(to_number), INT(from_number), INT(async)));

/* A procedure gets a Fortran pointer's target, and cannot learn where the pointer is. So the translator
 * turns calls into directives, and one that it has missed can be served only where it has nothing to do. */
static void **pointer_cell(const char *routine, anything pointer)
{
    static void *nowhere;
    (void)pointer;
    if (acc_get_device_type() != acc_device_host)
        fail_argument(routine, "the pointer cannot be found from this call; write an attach or detach clause instead");
    return &nowhere;
}

#define ATTACHING_ROUTINES(name)                                                                   \
    ROUTINE(void, name, (anything pointer), acc_##name(pointer_cell(routine, pointer)));           \
    ROUTINE(void, name##_async, (anything pointer, anything async),                                \
            acc_##name##_async(pointer_cell(routine, pointer), INT(async)))
ATTACHING_ROUTINES(attach);
ATTACHING_ROUTINES(detach);
ATTACHING_ROUTINES(detach_finalize);
