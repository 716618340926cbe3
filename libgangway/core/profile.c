/* The callbacks behind `gangway profile`. None is called unless GANGWAY_PROFILE names a folder.
 *
 * A directive's time leaves out the waits and the compiling inside it, which have tallies of their own. */

enum { COPIED_SLOTS = 1 << 16 };

static const char upload_kind[] = "upload", download_kind[] = "download", launch_kind[] = "launch";

/* The addresses that were lately copied, each with its direction in the lowest bit. */
static uintptr_t *copied;

/* This thread's time so far in tallies that no other contains. */
static _Thread_local int64_t counted_time;

/* Being part of the runtime, the profiler may look behind a callback's arguments. */
static struct event *event_behind(acc_prof_info *where)
{
    return (struct event *)((char *)where - offsetof(struct event, where));
}

/* The caller holds record_lock. */
static struct tally *call_tally(const struct call *call)
{
    return call->site ? directive_tally(call->site, call->device)
                      : tally_for((struct tally_key){NULL, NULL, call->device, "routine", call->routine});
}

/* With no kind, it times the call itself. */
static void start_timing(struct timing *timing, const struct call *call, const char *kind, bool is_new_call)
{
    pthread_mutex_lock(&record_lock);
    struct tally *tally = !kind ? call_tally(call)
                                : tally_for((struct tally_key){NULL, call->site, call->device, kind, call->routine});
    tally->counts.calls += is_new_call;
    tally->serial += is_new_call;
    pthread_mutex_unlock(&record_lock);
    *timing = (struct timing){tally, run_time(), counted_time, NULL};
}

/* The time of a call that only queues its work is that which the queue takes. */
static void stop_timing(const struct timing *timing, bool only_queues)
{
    int64_t now = run_time(), own = now - timing->start - (counted_time - timing->counted);
    counted_time += own;
    pthread_mutex_lock(&record_lock);
    record_threads(timing->tally, forked_threads);
    forked_threads = 0;
    timing->tally->counts.held += own;
    timing->tally->counts.time += only_queues ? 0 : own;
    add_span((struct span){timing->tally, false, thread.id_plus_one - 1, timing->start, now - timing->start, 0});
    if (now > record.next_flush)
        flush_record(false);
    pthread_mutex_unlock(&record_lock);
}

static bool is_marked(const struct call *call)
{
    return call->queue != SYNCHRONOUS && call->device->driver->mark;
}

static void on_call_start(acc_prof_info *where, acc_event_info *what, acc_api_info *api)
{
    (void)api;
    struct event *event = event_behind(where);
    bool closes = where->event_type == acc_ev_exit_data_start && event->call->site &&
                  event->call->site->directive != GW_EXIT_DATA;
    if (!what->other_event.implicit) /* or else it is a step of a compute construct */
        start_timing(&event->timing, event->call, NULL, !closes);
}

static void on_call_end(acc_prof_info *where, acc_event_info *what, acc_api_info *api)
{
    (void)what, (void)api;
    const struct event *event = event_behind(where);
    if (!event->timing.tally)
        return;
    if (is_marked(event->call) || (record.spans && event->call->device->gpu))
        read_marks(event->call->device, event->call->queue);
    stop_timing(&event->timing, is_marked(event->call));
}

static void on_pause_start(acc_prof_info *where, acc_event_info *what, acc_api_info *api)
{
    (void)what, (void)api;
    struct event *event = event_behind(where);
    start_timing(&event->timing, event->call, where->event_type == acc_ev_wait_start ? "waiting" : "starting",
                 !event->call->has_waited);
}

static void on_pause_end(acc_prof_info *where, acc_event_info *what, acc_api_info *api)
{
    (void)what, (void)api;
    const struct event *event = event_behind(where);
    if (!event->timing.tally)
        return;
    if (is_marked(event->call))
        read_marks(event->call->device, event->call->queue);
    stop_timing(&event->timing, false);
}

/* What decides whether a data region around the call would save the copy. */
static const char *cause_of_copy(const gw_site *site, const char *name, bool up)
{
    for (int i = 0; site && i < site->item_count; i++) {
        const gw_item *item = &site->items[i];
        if (item->name != name)
            continue;
        if (item->action == GW_FIRSTPRIVATE)
            return "firstprivate";
        if (item->flags & (up ? GW_ALWAYS_IN : GW_ALWAYS_OUT))
            return "always";
        if ((item->flags & GW_IMPLICIT) && (item->flags & GW_POINTEE))
            return "pointer";
    }
    return !site ? "routine" : site->directive == GW_UPDATE ? "update" : "clause";
}

/* A table of rows is many transfers, but counts as one copy. */
static void count_copy(struct tally *tally, const acc_data_event_info *data)
{
    bool up = tally->key.kind == upload_kind;
    uint64_t serial = tally->key.parent->serial; /* 0 if the call has no events of its own */
    uintptr_t key = (uintptr_t)data->host_ptr << 1 | up, *slot = &copied[spread_bits(key, COPIED_SLOTS)];
    if (!tally->cause)
        tally->cause = cause_of_copy(tally->key.parent->key.site, data->var_name, up);
    tally->counts.bytes += data->bytes;
    tally->counts.calls += !serial || tally->last_call != serial;
    tally->last_call = serial;
    if (*slot == key) {
        tally->counts.repeats += !serial || tally->last_repeat != serial;
        tally->last_repeat = serial;
    }
    *slot = key;
}

static void count_launch(struct tally *tally, const acc_launch_event_info *launch, bool on_gpu)
{
    size_t *shape = tally->shape, *gangs = launch->num_gangs_per_dim;
    tally->counts.calls++;
    if (!on_gpu || launch->num_gangs * launch->vector_length * launch->num_workers <=
                       shape[0] * shape[1] * shape[2] * shape[3] * shape[4])
        return;
    for (size_t d = 0; d < 3; d++)
        shape[d] = d < gangs[0] ? gangs[d + 1] : 1;
    shape[3] = launch->vector_length;
    shape[4] = launch->num_workers;
}

static void on_work_start(acc_prof_info *where, acc_event_info *what, acc_api_info *api)
{
    (void)api;
    struct event *event = event_behind(where);
    const struct call *call = event->call;
    bool launches = where->event_type == acc_ev_enqueue_launch_start, on_gpu = call->device->gpu;
    const char *kind = launches ? launch_kind : where->event_type == acc_ev_enqueue_upload_start ? upload_kind : download_kind;
    const char *name = launches ? what->launch_event.kernel_name : what->data_event.var_name;
    pthread_mutex_lock(&record_lock);
    struct tally *tally = tally_for((struct tally_key){call_tally(call), NULL, call->device, kind, name});
    if (launches)
        count_launch(tally, &what->launch_event, on_gpu);
    else
        count_copy(tally, &what->data_event);
    pthread_mutex_unlock(&record_lock);

    /* A synchronous kernel is within its directive's time, so only a timeline needs its own. On a GPU it
     * runs after this callback's end. */
    bool timed = !launches || record.spans;
    if (is_marked(call) || (timed && launches && on_gpu && call->device->driver->mark))
        event->timing.marked = mark_start(call, tally, launches ? 0 : what->data_event.bytes);
    else if (timed)
        event->timing = (struct timing){.tally = tally, .start = run_time()};
}

static void on_work_end(acc_prof_info *where, acc_event_info *what, acc_api_info *api)
{
    (void)api;
    const struct event *event = event_behind(where);
    struct tally *tally = event->timing.tally;
    if (event->timing.marked)
        mark_end(event->call, event->timing.marked);
    if (!tally)
        return;
    int64_t time = run_time() - event->timing.start;
    size_t bytes = tally->key.kind == launch_kind ? 0 : what->data_event.bytes;
    pthread_mutex_lock(&record_lock);
    tally->counts.time += time;
    if (!tally->key.parent->serial) { /* acc_memcpy_to_device, for one, is nothing but its copy */
        tally->key.parent->counts.time += time;
        tally->key.parent->counts.held += time;
        counted_time += time;
    }
    add_span((struct span){tally, false, where->thread_id, event->timing.start, time, bytes});
    pthread_mutex_unlock(&record_lock);
}

static void on_shutdown(acc_prof_info *where, acc_event_info *what, acc_api_info *api)
{
    (void)what, (void)api;
    if (where->event_type == acc_ev_device_shutdown_start) {
        read_last_marks(event_behind(where)->call->device);
        return;
    }
    profiler_listens = false;
    pthread_mutex_lock(&record_lock);
    if (record.first)
        flush_record(true);
    pthread_mutex_unlock(&record_lock);
}

static void listen_to_both(acc_event_t start, acc_callback at_start, acc_callback at_end)
{
    profiler_callbacks[start] = at_start;
    profiler_callbacks[start + 1] = at_end;
}

static void start_profile(void)
{
    if (!(record.folder = text_setting("GANGWAY_PROFILE")))
        return;
    note_origin();
    start_record();
    if (number_setting("GANGWAY_PROFILE_TIMELINE", 0, 1, 0))
        record.spans = new_zeroed(SPAN_ROOM, sizeof *record.spans);
    copied = new_zeroed(COPIED_SLOTS, sizeof *copied);
    process.profiling = true;
    listen_to_both(acc_ev_compute_construct_start, on_call_start, on_call_end);
    listen_to_both(acc_ev_enter_data_start, on_call_start, on_call_end);
    listen_to_both(acc_ev_exit_data_start, on_call_start, on_call_end);
    listen_to_both(acc_ev_update_start, on_call_start, on_call_end);
    listen_to_both(acc_ev_enqueue_launch_start, on_work_start, on_work_end);
    listen_to_both(acc_ev_enqueue_upload_start, on_work_start, on_work_end);
    listen_to_both(acc_ev_enqueue_download_start, on_work_start, on_work_end);
    listen_to_both(acc_ev_wait_start, on_pause_start, on_pause_end);
    listen_to_both(acc_ev_device_init_start, on_pause_start, on_pause_end);
    profiler_callbacks[acc_ev_device_shutdown_start] = profiler_callbacks[acc_ev_runtime_shutdown] = on_shutdown;
    profiler_listens = true;
}

/* A child of fork has a run of its own. */
static void restart_profile(void)
{
    if (!process.profiling)
        return;
    record.origin = nanoseconds(CLOCK_MONOTONIC);
    start_record();
    FOR_EACH_DEVICE(device)
        device->marked = NULL;
}
