/* Sending profiling and error events. With no callback registered, one costs two loads and branches. */

/* The profiler's callbacks are set once, so they need no lock, and no tool can switch them off. */
static acc_callback profiler_callbacks[acc_ev_last];
static atomic_bool profiler_listens;

/* What the profiler keeps while it times something. */
struct timing {
    struct tally *tally;
    int64_t start, counted;
    struct marked_work *marked;
};

/* A callback's arguments, kept from a _start event to its _end. */
struct event {
    bool heard;
    acc_prof_info where;
    acc_event_info what;
    acc_api_info api;
    const struct call *call;
    struct timing timing;
};

#define VALID_BYTES(type, last) (int)(offsetof(type, last) + sizeof(((type *)0)->last))

static inline bool anyone_listens(void)
{
    return atomic_load_explicit(&listener_count, memory_order_relaxed) != 0 ||
           atomic_load_explicit(&profiler_listens, memory_order_relaxed);
}

static void send_event(struct event *event, acc_event_t type, bool backwards)
{
    event->where.event_type = event->what.event_type = type;
    if (profiler_listens && profiler_callbacks[type])
        profiler_callbacks[type](&event->where, &event->what, &event->api);
    uint64_t serial = backwards ? UINT64_MAX : 0;
    for (acc_callback callback; listener_count && (callback = next_callback(type, backwards, &serial));)
        callback(&event->where, &event->what, &event->api);
}

static acc_construct_t construct_of(const gw_site *site)
{
    static const acc_construct_t constructs[] = {
        [GW_PARALLEL] = acc_construct_parallel,
        [GW_SERIAL] = acc_construct_serial,
        [GW_KERNELS] = acc_construct_kernels,
        [GW_DATA] = acc_construct_data,
        [GW_ENTER_DATA] = acc_construct_enter_data,
        [GW_EXIT_DATA] = acc_construct_exit_data,
        [GW_UPDATE] = acc_construct_update,
        [GW_HOST_DATA] = acc_construct_host_data,
        [GW_DECLARE] = acc_construct_declare,
        [GW_WAIT] = acc_construct_wait,
        [GW_INIT] = acc_construct_init,
        [GW_SHUTDOWN] = acc_construct_shutdown,
        [GW_SET] = acc_construct_set,
    };
    bool known = site && site->directive < COUNT_OF(constructs);
    return known ? constructs[site->directive] : acc_construct_runtime_api;
}

static void describe_event(struct event *event, const struct call *call, bool implicit)
{
    static atomic_int thread_count;
    if (!thread.id_plus_one)
        thread.id_plus_one = ++thread_count;

    const gw_site *site = call->site;
    const struct device *device = call->device;
    /* In pieces, or GCC clears it with a string instruction that costs more than all the rest. */
    memset(&event->what, 0, sizeof event->what);
    memset(&event->api, 0, sizeof event->api);
    event->timing = (struct timing){0};
    event->heard = true;
    event->call = call;
    event->where = (acc_prof_info){
        .valid_bytes = VALID_BYTES(acc_prof_info, func_end_line_no),
        .version = OPENACC_VERSION,
        .device_type = device ? device->type : acc_device_none,
        .device_number = device ? device->number : -1,
        .thread_id = thread.id_plus_one - 1,
        .async = call->async,
        .async_queue = call->queue,
        .src_file = site ? site->file : NULL,
        .func_name = site ? site->function : NULL,
        .line_no = site ? site->line : 0,
        .end_line_no = site ? site->end_line : 0,
    };
    event->what.other_event.valid_bytes = VALID_BYTES(acc_other_event_info, tool_info);
    event->what.other_event.parent_construct = construct_of(site);
    event->what.other_event.implicit = implicit;
    event->api.device_api = device ? device->driver->api : acc_device_api_none;
    event->api.valid_bytes = VALID_BYTES(acc_api_info, async_handle);
    event->api.device_type = event->where.device_type;
}

/* Each begin_ function sends a _start event, or one that has no _end. */

static inline void begin_event(struct event *event, const struct call *call, acc_event_t type,
                               bool implicit)
{
    event->heard = false;
    if (anyone_listens()) {
        describe_event(event, call, implicit);
        send_event(event, type, false);
    }
}

static inline void end_event(struct event *event)
{
    if (event->heard)
        send_event(event, event->where.event_type + 1, true);
}

/* The memory that a data event is about. */
struct subject {
    const char *name;
    bool implicit;
    uintptr_t host, address;
    size_t bytes;
};

static void begin_data_event(struct event *event, const struct call *call, acc_event_t type,
                             const struct subject *subject)
{
    event->heard = false;
    if (!anyone_listens())
        return;
    describe_event(event, call, subject->implicit);
    acc_data_event_info *data = &event->what.data_event;
    data->valid_bytes = VALID_BYTES(acc_data_event_info, device_ptr);
    data->var_name = call->site ? subject->name : NULL;
    data->bytes = subject->bytes;
    data->host_ptr = (const void *)subject->host;
    data->device_ptr = (const void *)subject->address;
    send_event(event, type, false);
}

static void send_data_event(const struct call *call, acc_event_t type, struct subject subject)
{
    struct event event;
    begin_data_event(&event, call, type, &subject);
}

/* `gangs` is the number of dimensions and then each one's size, and must outlive the event. */
static void begin_launch_event(struct event *event, const struct call *call, const char *kernel,
                               size_t *gangs, size_t workers, size_t lanes)
{
    event->heard = false;
    if (!anyone_listens())
        return;
    describe_event(event, call, false);
    acc_launch_event_info *launch = &event->what.launch_event;
    launch->valid_bytes = VALID_BYTES(acc_launch_event_info, num_gangs_per_dim);
    launch->kernel_name = kernel;
    launch->num_gangs = 1;
    for (size_t d = 1; d <= gangs[0]; d++)
        launch->num_gangs *= gangs[d];
    launch->num_workers = workers;
    launch->vector_length = lanes;
    launch->num_gangs_per_dim = gangs;
    send_event(event, acc_ev_enqueue_launch_start, false);
}

static void send_error_event(const struct call *call, acc_error_t code, const char *message)
{
    if (!anyone_listens())
        return;
    struct event event;
    describe_event(&event, call, true);
    event.what.error_event.valid_bytes = VALID_BYTES(acc_error_event_info, runtime_info);
    event.what.error_event.error_code = code;
    event.what.error_event.error_message = message;
    send_event(&event, acc_ev_error, false);
}
