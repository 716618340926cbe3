/* The API routines that choose, start, stop and describe devices. */

static int serve_acc_get_num_devices(acc_device_t type)
{
    acc_device_t resolved = resolve_type(type);
    int count = device_count(resolved);
    /* GPUs come first, and a program that spreads its work over them wants no processor among them. */
    if (type == acc_device_not_host && resolved != accelerator_type)
        while (count > 0 && device_types[resolved].devices[count - 1].facts.is_processor)
            count--;
    return count;
}

static void serve_acc_set_device_type(acc_device_t type)
{
    struct call call = routine_call("acc_set_device_type");
    choose_type(&call, type);
}

static acc_device_t serve_acc_get_device_type(void)
{
    if (thread.launch)
        return thread.launch->device->type;
    struct call call = routine_call("acc_get_device_type");
    acc_device_t type = resolve_type(acc_device_current);
    need_type(&call, type);
    return type;
}

static void serve_acc_set_device_num(int number, acc_device_t type)
{
    struct call call = routine_call("acc_set_device_num");
    choose_number(&call, type, number);
}

static int serve_acc_get_device_num(acc_device_t type)
{
    type = resolve_type(type);
    return device_count(type) > 0 ? chosen_number(type) : -1;
}

/* Null if there is no such device. Takes no lock, so that error callbacks can use it. */
static const struct device *queried_device(int number, acc_device_t type)
{
    if (type == acc_device_current)
        number = serve_acc_get_device_num(type);
    type = resolve_type(type);
    if (number < 0 || device_count(type) == 0)
        return NULL;
    return &device_types[type].devices[wrapped_number(type, (uint64_t)number)];
}

static size_t serve_acc_get_property(int number, acc_device_t type, acc_device_property_t property)
{
    const struct device *device = queried_device(number, type);
    switch (device ? property : 0) {
    case acc_property_memory:
        return device->facts.memory;
    case acc_property_free_memory:
        return free_memory(device);
    case acc_property_shared_memory_support:
        return device->driver->shares_memory;
    default:
        return 0;
    }
}

static const char *serve_acc_get_property_string(int number, acc_device_t type,
                                                 acc_device_property_t property)
{
    const struct device *device = queried_device(number, type);
    switch (device ? property : 0) {
    case acc_property_name:
        return device->facts.name;
    case acc_property_vendor:
        return device->facts.vendor;
    case acc_property_driver:
        return device->facts.driver;
    default:
        return NULL;
    }
}

static void serve_acc_init(acc_device_t type)
{
    struct call call = routine_call("acc_init");
    init_devices(&call, type, NULL);
}

static void serve_acc_init_device(int number, acc_device_t type)
{
    struct call call = routine_call("acc_init_device");
    init_devices(&call, type, &(gw_word){number});
}

static void serve_acc_shutdown(acc_device_t type)
{
    struct call call = routine_call("acc_shutdown");
    shut_down_devices(&call, type, NULL);
}

static void serve_acc_shutdown_device(int number, acc_device_t type)
{
    struct call call = routine_call("acc_shutdown_device");
    shut_down_devices(&call, type, &(gw_word){number});
}

static int serve_acc_on_device(acc_device_t type)
{
    acc_device_t here = thread.launch ? thread.launch->device->type : acc_device_host;
    return type == acc_device_not_host ? here != acc_device_host : type == here;
}

static const char *serve_acc_device_type_name(acc_device_t type)
{
    return type_name(type);
}

static const char *serve_acc_device_type_absence(acc_device_t type)
{
    return type_absence(resolve_type(type));
}
