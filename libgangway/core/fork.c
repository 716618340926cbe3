/* Sharing the parts of a loop among threads. */

struct job {
    const gw_context *context;
    gw_part *body;
    const void *frame;
    gw_word parts;
    int rounding; /* the mode of the thread that forks */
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
    int own_rounding = index == 0 ? job->rounding : adopt_rounding(job->rounding);
    if (size == 1 || job->parts <= job->context->threads) {
        for (gw_word part = index; part < job->parts; part += size)
            run_part(job, part);
    } else {
        gw_word part;
        while ((part = atomic_fetch_add_explicit(&job->next_part, 1, memory_order_relaxed)) <
               job->parts)
            run_part(job, part);
    }
    if (own_rounding != job->rounding)
        fesetround(own_rounding);
    thread.launch = outer;
}

/* A crew is one team that stays together for a whole region. Its leader runs the kernel, and posts each
 * loop to the others, which costs far less than a fork. */

struct crew {
    const gw_context *context;
    const gw_word *args;
    gw_region *kernel;
    int size;
    struct job *job; /* null sends the others home */
    _Alignas(MEMORY_ALIGNMENT) atomic_uint posted;
    atomic_uint sleepers;
    _Alignas(MEMORY_ALIGNMENT) atomic_uint finished;
};

/* Waits until a counter has a value: by spinning at first, and then asleep, in case the processors are
 * needed elsewhere. */
static void await_count(struct crew *crew, atomic_uint *counter, unsigned wanted)
{
    enum { SPINS = 2000 };
    unsigned seen;
    for (int spin = 0; (seen = atomic_load_explicit(counter, memory_order_acquire)) != wanted; spin++) {
        if (spin < SPINS) {
#ifdef __x86_64__
            __builtin_ia32_pause();
#endif
            continue;
        }
        int user_errno = errno;
        crew->sleepers++;
        syscall(SYS_futex, counter, FUTEX_WAIT_PRIVATE, seen, NULL, NULL, 0);
        crew->sleepers--;
        errno = user_errno;
        spin = SPINS - 1;
    }
}

static void advance_count(struct crew *crew, atomic_uint *counter)
{
    ++*counter;
    if (crew->sleepers)
        syscall(SYS_futex, counter, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
}

static void run_with_crew(struct crew *crew, struct job *job)
{
    crew->job = job;
    advance_count(crew, &crew->posted);
    thread.crew = NULL; /* a part may reach a region of its own */
    run_parts(job, 0, crew->size);
    thread.crew = crew;
    await_count(crew, &crew->finished, crew->posted * (unsigned)(crew->size - 1));
}

static void serve_in_crew(void *shared, int index, int size)
{
    struct crew *crew = shared;
    if (index == 0) {
        crew->size = size;
        thread.crew = crew;
        crew->kernel(crew->context, crew->args);
        thread.crew = NULL;
        crew->job = NULL;
        advance_count(crew, &crew->posted);
        return;
    }
    for (unsigned next = 1;; next++) {
        await_count(crew, &crew->posted, next);
        if (!crew->job)
            return;
        run_parts(crew->job, index, size);
        advance_count(crew, &crew->finished);
    }
}

/* A kernel gets a crew if it forked more than once the last time, which `forks` remembers. */
static void serve___gangway_phases(const gw_context *context, const gw_word *args, gw_region *kernel, int *forks)
{
    unsigned before = thread.forks;
    if (__atomic_load_n(forks, __ATOMIC_RELAXED) > 1 && context->threads > 1 && !thread.crew && !process.forked) {
        if (process.tracing) {
            struct call call = site_call(context->site);
            trace(&call, "keep one team for all its loops");
        }
        run_team(context->threads, serve_in_crew, &(struct crew){.context = context, .args = args, .kernel = kernel});
    } else {
        kernel(context, args);
    }
    int now = thread.forks - before > 1 ? 2 : 0;
    if (__atomic_load_n(forks, __ATOMIC_RELAXED) != now)
        __atomic_store_n(forks, now, __ATOMIC_RELAXED);
}

static void serve___gangway_fork(const gw_context *context, gw_part *body, const void *frame,
                                 gw_word parts)
{
    if (parts <= 0)
        return;
    struct job job = {context, body, frame, parts, fegetround(), 0};
    int busy = parts < context->threads ? (int)parts : context->threads;
    if (process.tracing) {
        struct call call = site_call(context->site);
        trace(&call, "fork %lld part%s on %d thread%s", parts, parts == 1 ? "" : "s", busy,
              busy == 1 ? "" : "s");
    }
    if (process.profiling && busy > 1)
        record_fork(context, busy);
    thread.forks += busy > 1;
    if (busy <= 1)
        run_parts(&job, 0, 1);
    else if (thread.crew)
        run_with_crew(thread.crew, &job);
    else if (process.forked)
        run_pthread_team(busy, run_parts, &job);
    else /* Idle members too: libgomp ends the threads that a smaller team leaves out. */
        run_team(context->threads, run_parts, &job);
}
