/* Running CPU kernels, and what they call for threads and locks. */

static inline void run_host_kernel(const gw_site *site, const gw_variant *variant,
                                   const gw_word *args, bool local)
{
    /* Every field is named, or GCC clears the struct with a string instruction that costs more than
     * the rest of the launch. */
    gw_context context = {acc_device_host, local ? 1 : process.threads, process.wide, local, NULL, site,
                          {0, 0, 0}, {1, 1, 1}, process.fork_threshold};
    variant->cpu(&context, args);
}

/* For a device that runs CPU kernels on separate memory. */
static void run_launch(struct launch *launch)
{
    gw_context context = {.device_type = launch->device->type, .threads = process.threads,
                          .wide = process.wide, .device = launch, .site = launch->site,
                          .gangs = {1, 1, 1}, .fork_threshold = process.fork_threshold};
    thread.launch = launch;
    launch->variant->cpu(&context, launch->args);
    thread.launch = NULL;
}

struct job {
    const gw_context *context;
    gw_part *body;
    const void *frame;
    gw_word parts;
    _Alignas(MEMORY_ALIGNMENT) _Atomic(gw_word) next_part;
};

static void run_part(const struct job *job, gw_word part)
{
    gw_context context = *job->context;
    context.threads = 1;
    job->body(&context, job->frame, part);
}

static void run_parts(void *shared, int index, int size)
{
    struct job *job = shared;
    const struct launch *outer = thread.launch;
    if (job->context->device)
        thread.launch = job->context->device;
    if (size == 1 || job->parts <= job->context->threads) {
        for (gw_word part = index; part < job->parts; part += size)
            run_part(job, part);
    } else {
        gw_word part;
        while ((part = atomic_fetch_add_explicit(&job->next_part, 1, memory_order_relaxed)) <
               job->parts)
            run_part(job, part);
    }
    thread.launch = outer;
}

static void serve___gangway_fork(const gw_context *context, gw_part *body, const void *frame,
                                 gw_word parts)
{
    if (parts <= 0)
        return;
    struct job job = {context, body, frame, parts, 0};
    int busy = parts < context->threads ? (int)parts : context->threads;
    if (process.tracing) {
        struct call call = site_call(context->site);
        trace(&call, "fork %lld part%s on %d thread%s", parts, parts == 1 ? "" : "s", busy,
              busy == 1 ? "" : "s");
    }
    if (process.profiling && busy > 1)
        record_fork(context, busy);
    if (busy <= 1)
        run_parts(&job, 0, 1);
    else if (process.forked)
        run_pthread_team(busy, run_parts, &job);
    else /* Idle members too: libgomp ends the threads that a smaller team leaves out. */
        run_team(context->threads, run_parts, &job);
}

static pthread_mutex_t atomics_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

static void serve___gangway_lock(void)
{
    pthread_mutex_lock(&atomics_lock);
}

static void serve___gangway_unlock(void)
{
    pthread_mutex_unlock(&atomics_lock);
}
