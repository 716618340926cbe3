/* Device types: their names, and their devices, which are looked for when first asked about. */

static const char *const type_names[TYPE_LIMIT] = {
    [acc_device_none] = "none",         [acc_device_default] = "default",
    [acc_device_host] = "host",         [acc_device_not_host] = "not_host",
    [acc_device_nvidia] = "nvidia",     [acc_device_radeon] = "radeon",
    [acc_device_opencl] = "opencl",     [acc_device_current] = "current",
    [acc_device_discrete] = "discrete", [acc_device_pezy] = "pezy",
};

static struct device_type {
    const struct driver *driver;
    const char *absence;
    atomic_bool searched;
    atomic_int count; /* it is set last, so whoever sees it sees the devices */
    struct device *devices;
} device_types[TYPE_LIMIT] = {
    [acc_device_host] = {.driver = &host_driver},
    [acc_device_discrete] = {.driver = &discrete_driver},
    [acc_device_nvidia] = {.driver = &nvidia_driver},
    [acc_device_radeon] = {.driver = &radeon_driver},
    [acc_device_opencl] = {.driver = &opencl_driver},
    [acc_device_pezy] = {.driver = &pezy_driver},
    [acc_device_none] = {.absence = "acc_device_none stands for no device"},
    [acc_device_not_host] = {.absence = "there is no GPU that this program can use, and no other "
                                        "device has been asked for"},
};

/* Those that have been found so far. */
#define FOR_EACH_DEVICE(name)                                                                      \
    for (struct device_type *each = device_types; each < device_types + TYPE_LIMIT; each++)        \
        for (struct device *name = each->count ? each->devices : NULL;                             \
             name && name < each->devices + each->count; name++)

/* Held while the runtime starts, and while it looks for devices. It is recursive, because a tool or an
 * error callback may call the API meanwhile. */
static pthread_mutex_t startup_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

static const char *type_name(acc_device_t type)
{
    return (unsigned)type < TYPE_LIMIT && type_names[type] ? type_names[type] : "unknown";
}

static acc_device_t type_named(const char *name)
{
    static const char prefix[] = "acc_device_";
    if (strncasecmp(name, prefix, strlen(prefix)) == 0)
        name += strlen(prefix);
    if (strcasecmp(name, "multicore") == 0)
        return acc_device_host;
    for (int type = 0; type < TYPE_LIMIT; type++)
        if (type != acc_device_current && type_names[type] && !strcasecmp(name, type_names[type]))
            return type;
    return acc_device_none;
}

static void find_devices(acc_device_t type)
{
    HOLD_TRAPS();
    struct device_type *facts = &device_types[type];
    int count = facts->driver->count(&facts->absence);
    facts->devices = new_zeroed(count, sizeof *facts->devices);
    for (int number = 0; number < count; number++) {
        facts->devices[number] = (struct device){
            .driver = facts->driver,
            .type = type,
            .number = number,
            .lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP,
            .table_lock = PTHREAD_MUTEX_INITIALIZER,
        };
        facts->driver->describe(number, &facts->devices[number].facts);
    }
    facts->count = count;
}

static bool is_unsearched(acc_device_t type)
{
    return (unsigned)type < TYPE_LIMIT && device_types[type].driver && !device_types[type].searched;
}

/* This may load a vendor's library, which is slow, so nothing calls it on a guess. */
static void look_for(acc_device_t type)
{
    if (!is_unsearched(type))
        return;
    int user_errno = errno;
    pthread_mutex_lock(&startup_lock);
    if (is_unsearched(type) && !thread.failing) {
        find_devices(type);
        device_types[type].searched = true;
    }
    pthread_mutex_unlock(&startup_lock);
    errno = user_errno;
}

/* This and the next take a type that is not default or current. */
static int device_count(acc_device_t type)
{
    look_for(type);
    return (unsigned)type < TYPE_LIMIT ? device_types[type].count : 0;
}

static const char *type_absence(acc_device_t type)
{
    if (device_count(type) > 0)
        return NULL;
    bool known = (unsigned)type < TYPE_LIMIT && device_types[type].absence;
    return known ? device_types[type].absence : "no device type has this value";
}

static struct device *host_device(void)
{
    need_runtime();
    return device_types[acc_device_host].devices;
}
