/* The callbacks that tools have registered. */

struct listener {
    acc_event_t event;
    acc_callback callback;
    uint64_t serial; /* rises with each registration, and so gives the calling order */
    int references;
    bool off;
};

static pthread_mutex_t callbacks_lock = PTHREAD_MUTEX_INITIALIZER;
static struct listener *listeners;
static atomic_int listener_count;
static bool event_off[acc_ev_last]; /* acc_ev_none's switches off all of them */

static struct listener *find_listener(acc_event_t event, acc_callback callback)
{
    for (int i = 0; i < listener_count; i++)
        if (listeners[i].event == event && listeners[i].callback == callback)
            return &listeners[i];
    return NULL;
}

static void count_listener(acc_event_t event, acc_callback callback, bool add)
{
    struct listener *listener = find_listener(event, callback);
    if (listener && add) {
        listener->references++;
    } else if (listener && --listener->references == 0) {
        listener_count--;
        memmove(listener, listener + 1, (listeners + listener_count - listener) * sizeof *listener);
    } else if (!listener && add) {
        listeners = resize(listeners, listener_count + 1, sizeof *listeners);
        listeners[listener_count++] = (struct listener){event, callback, tick(), 1, false};
    }
}

static void change_listener(acc_event_t event, acc_callback callback, acc_register_t mode, bool on)
{
    if ((unsigned)event >= acc_ev_last || (event == acc_ev_none && callback))
        return;
    pthread_mutex_lock(&callbacks_lock);
    if (mode == acc_reg && callback) {
        count_listener(event, callback, on);
    } else if (mode == acc_toggle && callback) {
        struct listener *listener = find_listener(event, callback);
        if (listener)
            listener->off = !on;
    } else if (mode == acc_toggle) {
        event_off[event] = !on;
    } else if (mode == acc_toggle_per_thread && event == acc_ev_none) {
        thread.callbacks_off = !on;
    }
    pthread_mutex_unlock(&callbacks_lock);
}

static void serve_acc_callback_register(acc_event_t event, acc_callback callback,
                                        acc_register_t mode)
{
    change_listener(event, callback, mode, true);
}

static void serve_acc_callback_unregister(acc_event_t event, acc_callback callback,
                                          acc_register_t mode)
{
    change_listener(event, callback, mode, false);
}

static acc_query_fn serve_acc_prof_lookup(const char *name)
{
    (void)name;
    return NULL;
}

/* Steps *serial to the next listener. The list is searched afresh at each step, because a callback
 * may change it. */
static acc_callback next_callback(acc_event_t event, bool backwards, uint64_t *serial)
{
    acc_callback found = NULL;
    pthread_mutex_lock(&callbacks_lock);
    if (!event_off[acc_ev_none] && !event_off[event] && !thread.callbacks_off) {
        for (int i = 0; i < listener_count && !found; i++) {
            const struct listener *listener = &listeners[backwards ? listener_count - 1 - i : i];
            bool ahead = backwards ? listener->serial < *serial : listener->serial > *serial;
            if (ahead && listener->event == event && !listener->off) {
                found = listener->callback;
                *serial = listener->serial;
            }
        }
    }
    pthread_mutex_unlock(&callbacks_lock);
    return found;
}
