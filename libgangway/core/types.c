/* Device types: their names, their devices, and which device a thread has chosen. */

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
    int count;
    struct device *devices;
} device_types[TYPE_LIMIT] = {
    [acc_device_host] = {.driver = &host_driver},
    [acc_device_discrete] = {.driver = &discrete_driver},
    [acc_device_nvidia] = {.absence = "this version of Gangway has no CUDA support"},
    [acc_device_radeon] = {.absence = "this version of Gangway has no OpenCL support"},
    [acc_device_opencl] = {.absence = "this version of Gangway has no OpenCL support"},
    [acc_device_pezy] = {.absence = "this version of Gangway has no PZCL support"},
    [acc_device_none] = {.absence = "acc_device_none stands for no device"},
    [acc_device_not_host] = {.absence = "there is no GPU, and discrete has not been asked for"},
};

#define FOR_EACH_DEVICE(name)                                                                      \
    for (struct device_type *each = device_types; each < device_types + TYPE_LIMIT; each++)        \
        for (struct device *name = each->devices; name && name < each->devices + each->count; name++)

/* From ACC_DEVICE_TYPE and ACC_DEVICE_NUM. Whether they exist is checked when they are used. */
static acc_device_t default_type = acc_device_host;
static int default_number;

/* What acc_device_not_host means: the last such type to be asked for, or itself, which has no
 * devices. So a program that probes for a GPU does not find discrete by accident. */
static _Atomic(acc_device_t) accelerator_type = acc_device_not_host;

static const char *type_name(acc_device_t type)
{
    return (unsigned)type < TYPE_LIMIT && type_names[type] ? type_names[type] : "unknown";
}

static acc_device_t type_named(const char *name)
{
    static const char prefix[] = "acc_device_";
    if (strncasecmp(name, prefix, strlen(prefix)) == 0)
        name += strlen(prefix);
    if (strcasecmp(name, "multicore") == 0 || strcasecmp(name, "default") == 0)
        return acc_device_host;
    for (int type = 0; type < TYPE_LIMIT; type++)
        if (type != acc_device_current && type_names[type] && !strcasecmp(name, type_names[type]))
            return type;
    return acc_device_none;
}

static void find_devices(void)
{
    for (int type = 0; type < TYPE_LIMIT; type++) {
        struct device_type *facts = &device_types[type];
        if (!facts->driver)
            continue;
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
}

static void note_accelerator(acc_device_t type)
{
    if (type != acc_device_host && device_types[type].count > 0)
        accelerator_type = type;
}

static void read_default_device(void)
{
    default_number = number_setting("ACC_DEVICE_NUM", 0, INT_MAX, 0);
    char *name = text_setting("ACC_DEVICE_TYPE");
    if (!name)
        return;
    acc_device_t type = type_named(name);
    struct phrase given = phrase("%s", name);
    free(name);
    if (type == acc_device_none)
        fail(NULL, acc_error_device_type_unavailable,
             "ACC_DEVICE_TYPE is '%s', but must be one of host, multicore, discrete, nvidia, radeon, "
             "opencl, pezy, not_host and default",
             given.text);
    default_type = type;
    note_accelerator(type);
}

/* Replaces default, current and not_host by the types that they now stand for. */
static acc_device_t resolve_type(acc_device_t type)
{
    need_runtime();
    acc_device_t current = thread.type != acc_device_none ? thread.type : default_type;
    if (type == acc_device_current)
        type = current;
    else if (type == acc_device_default)
        type = default_type;
    if (type == acc_device_not_host)
        return current != acc_device_host && device_types[current].count ? current : accelerator_type;
    return type;
}

/* This and the next three take a resolved type. */
static int device_count(acc_device_t type)
{
    return (unsigned)type < TYPE_LIMIT ? device_types[type].count : 0;
}

static const char *type_absence(acc_device_t type)
{
    if (device_count(type) > 0)
        return NULL;
    bool known = (unsigned)type < TYPE_LIMIT && device_types[type].absence;
    return known ? device_types[type].absence : "no device type has this value";
}

static void need_type(const struct call *call, acc_device_t type)
{
    if (device_count(type) == 0)
        fail(call, acc_error_device_type_unavailable, "no device of type %s (%d)%s: %s",
             type_name(type), (int)type, type == default_type ? ", which ACC_DEVICE_TYPE names" : "",
             type_absence(type));
}

/* ACC_DEVICE_NUM serves the default type, and any other that has a device of that number. */
static int chosen_number(acc_device_t type)
{
    if (thread.number_plus_one[type])
        return thread.number_plus_one[type] - 1;
    return type == default_type || default_number < device_count(type) ? default_number : 0;
}

static struct device *numbered_device(const struct call *call, acc_device_t type, gw_word number)
{
    type = resolve_type(type);
    need_type(call, type);
    int count = device_count(type);
    if (number < 0 || number >= count)
        fail(call, acc_error_device_unavailable, "no %s device has the number %lld%s: %s",
             type_name(type), number,
             number == default_number ? ", which ACC_DEVICE_NUM names" : "",
             count == 1 ? "the only one is 0" : phrase("they are 0 to %d", count - 1).text);
    return &device_types[type].devices[number];
}

static struct device *host_device(void)
{
    need_runtime();
    return device_types[acc_device_host].devices;
}

/* It may not be running yet. Inside a kernel, all data is already where it should be, so nested
 * directives and routines act as they do on the host. */
static inline struct device *current_device(const struct call *call)
{
    if (thread.launch)
        return host_device();
    if (!thread.device) {
        acc_device_t type = resolve_type(acc_device_current);
        thread.device = numbered_device(call, type, chosen_number(type));
    }
    return thread.device;
}

static void choose_type(const struct call *call, acc_device_t type)
{
    type = resolve_type(type);
    need_type(call, type);
    note_accelerator(type);
    thread.type = type;
    thread.device = NULL;
}

/* A negative number restores the default. With acc_device_none, the number must suit the current
 * type, and is taken by every type that it suits. */
static void choose_number(const struct call *call, acc_device_t type, gw_word number)
{
    if (type != acc_device_none)
        choose_type(call, type);
    acc_device_t current = resolve_type(acc_device_current);
    if (number >= 0)
        numbered_device(call, current, number);
    for (acc_device_t each = 0; each < (acc_device_t)TYPE_LIMIT; each++)
        if (each == current || (type == acc_device_none && number < device_count(each)))
            thread.number_plus_one[each] = number < 0 ? 0 : (int)number + 1;
    thread.device = NULL;
}
