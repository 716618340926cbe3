/* Which device is the default, and which a thread has chosen. */

/* From ACC_DEVICE_TYPE and ACC_DEVICE_NUM. Whether the type exists is checked when it is used. With
 * acc_device_default, the best device that there is. */
static acc_device_t named_type = acc_device_default;
static int default_number;

/* From GANGWAY_STAND_IN: a GPU that the program asks for by name means the default device. */
static bool default_stands_in;

static bool is_gpu_type(acc_device_t type)
{
    return type == acc_device_nvidia || type == acc_device_radeon || type == acc_device_opencl ||
           type == acc_device_pezy;
}

/* The last type other than host to be asked for by name, or none. Only so does acc_device_not_host come
 * to mean a device that is no GPU, and a program that probes for a GPU does not find one by accident. */
static _Atomic(acc_device_t) accelerator_type = acc_device_none;

/* What best_gpu has found, or none until it has looked. */
static _Atomic(acc_device_t) gpu_type = acc_device_none;

/* Bit p is set if some file has no code for platform p. */
static atomic_uint missing_platforms;

static void serve___gangway_narrow(unsigned platforms)
{
    missing_platforms |= ~platforms;
}

/* Comes before anything else that is done for a directive. */
static void check_format(const gw_site *site)
{
    if (site->format != GW_FORMAT) {
        struct call call = site_call(site);
        fail_other_format(&call, "this file", site->format);
    }
}

/* Loading OpenCL starts every vendor's driver, those for processors too, and these are slow to load and
 * take over signals. So it is not loaded unasked on a machine that shows no GPU. */
static bool shows_gpu(void)
{
    static const char *const nodes[] = {"/dev/dri", "/dev/kfd", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0"};
    for (int i = 0; i < COUNT_OF(nodes); i++)
        if (access(nodes[i], F_OK) == 0)
            return true;
    return false;
}

/* Gives not_host if there is none. Sets *obstacle to what keeps a better GPU from use, and its cure. */
static acc_device_t find_best_gpu(struct phrase *obstacle)
{
    HOLD_TRAPS();
    if (!(missing_platforms >> GW_CUDA & 1)) {
        bool present = device_count(acc_device_nvidia) > 0;
        const char *reason = nvidia_obstacle();
        if (present && !reason)
            return acc_device_nvidia;
        if (reason)
            *obstacle = phrase("%s%s", reason,
                               present ? "; or, if the kernels were compiled for this GPU with the program, "
                                         "set ACC_DEVICE_TYPE to nvidia" : "");
    }
    /* No real PEZY-SC has run these kernels, so only a program whose flags name it takes one unasked. */
    if (missing_platforms && !(missing_platforms >> GW_PZCL & 1) && device_count(acc_device_pezy) > 0)
        return acc_device_pezy;
    if ((missing_platforms >> GW_OPENCL & 1) || !shows_gpu())
        return acc_device_not_host;
    const acc_device_t types[] = {acc_device_radeon, acc_device_opencl};
    for (int i = 0; i < COUNT_OF(types); i++) {
        if (device_count(types[i]) == 0)
            continue;
        const struct device_facts *facts = &device_types[types[i]].devices->facts;
        if (!facts->is_processor && !facts->lack)
            return types[i];
        if (!facts->is_processor && !obstacle->text[0])
            *obstacle = phrase("%s lacks %s: set ACC_DEVICE_TYPE to %s to try it all the same", facts->name,
                               facts->lack, type_name(types[i]));
    }
    return acc_device_not_host;
}

static acc_device_t best_gpu(void)
{
    if (gpu_type != acc_device_none)
        return gpu_type;
    int user_errno = errno;
    pthread_mutex_lock(&startup_lock);
    if (gpu_type == acc_device_none) {
        struct phrase obstacle = {""};
        gpu_type = thread.failing ? acc_device_not_host : find_best_gpu(&obstacle);
        if (obstacle.text[0])
            fprintf(stderr, "gangway: warning: using %s, because %s\n",
                    type_name(gpu_type == acc_device_not_host ? acc_device_host : gpu_type), obstacle.text);
    }
    pthread_mutex_unlock(&startup_lock);
    errno = user_errno;
    return gpu_type;
}

static void note_accelerator(acc_device_t type)
{
    if (type != acc_device_host && type != acc_device_default && type != acc_device_not_host)
        accelerator_type = type;
}

static void read_default_device(void)
{
    default_number = number_setting("ACC_DEVICE_NUM", 0, INT_MAX, 0);
    default_stands_in = number_setting("GANGWAY_STAND_IN", 0, 1, 0);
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
    named_type = type;
    note_accelerator(type);
}

static acc_device_t resolve_not_host(void)
{
    acc_device_t candidates[] = {thread.type != acc_device_none ? thread.type : named_type, accelerator_type};
    for (int i = 0; i < COUNT_OF(candidates); i++)
        if (candidates[i] != acc_device_host && device_count(candidates[i]) > 0)
            return candidates[i];
    return best_gpu();
}

/* Replaces default, current and not_host by the types that they now stand for. */
static acc_device_t resolve_type(acc_device_t type)
{
    need_runtime();
    CHECKED(type = stand_in_for(type));
    if (default_stands_in && is_gpu_type(type))
        type = named_type;
    if (type == acc_device_current)
        type = thread.type != acc_device_none ? thread.type : named_type;
    else if (type == acc_device_default)
        type = named_type;
    if (type == acc_device_default)
        return best_gpu() == acc_device_not_host ? acc_device_host : best_gpu();
    return type == acc_device_not_host ? resolve_not_host() : type;
}

/* This and the next two take a resolved type. */
static void need_type(const struct call *call, acc_device_t type)
{
    if (device_count(type) > 0)
        return;
    bool is_programs_choice = type != named_type && is_gpu_type(type);
    fail(call, acc_error_device_type_unavailable, "no device of type %s (%d)%s: %s%s", type_name(type), (int)type,
         type == named_type ? ", which ACC_DEVICE_TYPE names" : "", type_absence(type),
         is_programs_choice ? "; with GANGWAY_STAND_IN=1 the default device takes its place" : "");
}

/* A number wraps around the count of devices, as under NVIDIA's compiler, so that each MPI rank can pass
 * its own. The type must have a device. */
static int wrapped_number(acc_device_t type, uint64_t number)
{
    return (int)(number % (uint64_t)device_count(type));
}

/* The type must have a device. */
static int chosen_number(acc_device_t type)
{
    uint64_t chosen = thread.number_plus_one[type];
    return wrapped_number(type, chosen ? chosen - 1 : (uint64_t)default_number);
}

static struct device *numbered_device(const struct call *call, acc_device_t type, gw_word number)
{
    type = resolve_type(type);
    need_type(call, type);
    if (number < 0)
        fail(call, acc_error_device_unavailable, "no %s device has the number %lld: they start at 0",
             type_name(type), number);
    return &device_types[type].devices[wrapped_number(type, (uint64_t)number)];
}

static struct device *chosen_device(const struct call *call)
{
    acc_device_t type = resolve_type(acc_device_current);
    need_type(call, type);
    return &device_types[type].devices[chosen_number(type)];
}

/* It may not be running yet. Inside a kernel, all data is already where it should be, so nested
 * directives and routines act as they do on the host. */
static inline struct device *current_device(const struct call *call)
{
    if (thread.launch)
        return host_device();
    if (!thread.device)
        thread.device = chosen_device(call);
    return thread.device;
}

/* CUDA libraries use the calling thread's context, so a thread that may be about to call one takes its
 * current device's. This starts no device. */
static void show_current_device(void)
{
    if (thread.launch || !device_types[acc_device_nvidia].count ||
        resolve_type(acc_device_current) != acc_device_nvidia)
        return;
    struct device *device = current_device(NULL);
    if (device->running)
        nvidia_bind(device);
}

static void choose_type(const struct call *call, acc_device_t type)
{
    acc_device_t asked = type;
    type = resolve_type(type);
    need_type(call, type);
    if (type == asked)
        note_accelerator(type);
    thread.type = type;
    thread.device = NULL;
    show_current_device();
}

/* A negative number restores the default. With acc_device_none, every type takes the number. */
static void choose_number(const struct call *call, acc_device_t type, gw_word number)
{
    if (type != acc_device_none)
        choose_type(call, type);
    acc_device_t current = resolve_type(acc_device_current);
    if (number >= 0)
        need_type(call, current);
    for (acc_device_t each = 0; each < (acc_device_t)TYPE_LIMIT; each++)
        if (each == current || type == acc_device_none)
            thread.number_plus_one[each] = number < 0 ? 0 : (uint64_t)number + 1;
    thread.device = NULL;
    show_current_device();
}
