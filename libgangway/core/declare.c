/* Global data: file-scope declare directives, and the globals that routines reach. */

struct declaration {
    const gw_site *site;
    _Atomic(struct declaration *) next;
    gw_word words[];
};

/* The list only grows, so it is read without the lock. */
static pthread_mutex_t declarations_lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic(struct declaration *) first_declaration;
static struct declaration *last_declaration;

/* Maps what has been declared since the last time. The caller holds the device's lock. */
static void map_declarations(struct device *device)
{
    const struct declaration *next;
    while ((next = device->last_declared ? device->last_declared->next : first_declaration)) {
        device->last_declared = next;
        struct call call = site_call(next->site);
        call.device = device;
        struct region region = site_region(&call, next->words);
        enter_region(&region);
        free(region.pieces);
    }
}

/* This may run before any constructor of ours, so it needs nothing but static storage. */
static void serve___gangway_declare(const gw_site *site, gw_word *words)
{
    check_format(site);
    size_t bytes = site->word_count * sizeof *words;
    struct declaration *declaration = new_zeroed(1, sizeof *declaration + bytes);
    declaration->site = site;
    if (bytes)
        memcpy(declaration->words, words, bytes);
    pthread_mutex_lock(&declarations_lock);
    *(last_declaration ? &last_declaration->next : &first_declaration) = declaration;
    last_declaration = declaration;
    pthread_mutex_unlock(&declarations_lock);

    if (!process.ready)
        return;
    FOR_EACH_DEVICE(device) {
        pthread_mutex_lock(&device->lock);
        if (device->running && !device->driver->shares_memory)
            map_declarations(device);
        pthread_mutex_unlock(&device->lock);
    }
}

/* A queued kernel runs behind the host, so it needs the mapping that was present when it was
 * launched, which may have been retired since. The caller holds table_lock. */
static const struct mapping *find_at_launch(const struct launch *launch, uintptr_t host)
{
    const struct mapping *mapping = find_target(launch->device, host);
    if (mapping && mapping->born <= launch->time)
        return mapping;
    for (mapping = launch->device->retired.first; mapping; mapping = mapping->next)
        if (mapping->born <= launch->time && launch->time < mapping->died &&
            (mapping->base == host || (mapping->start <= host && host < mapping->end)))
            return mapping;
    return NULL;
}

static _Noreturn void fail_absent_global(const struct call *call, const char *name)
{
    fail(call, acc_error_not_present,
         "a routine that this region calls uses the global '%s', which is not present on %s\n"
         "  write '%s declare create(%s)' after its declaration, and update it",
         name, say_device(call->device).text, is_in_fortran(call->site) ? "!$acc" : "#pragma acc", name);
}

static void *serve___gangway_global(const gw_context *context, void *host, const char *name,
                                    int constant)
{
    const struct launch *launch = context ? context->device : NULL;
    if (!launch)
        return host;

    /* Routines ask on every call, from every thread, so answers are kept for the launch. */
    static _Thread_local struct answer {
        uint64_t time;
        void *host, *address;
    } answers[13];
    struct answer *answer = &answers[(uintptr_t)host % COUNT_OF(answers)];
    if (answer->time == launch->time && answer->host == host)
        return answer->address;

    pthread_mutex_lock(&launch->device->table_lock);
    const struct mapping *mapping = find_at_launch(launch, (uintptr_t)host);
    void *address = (void *)device_address(mapping, (uintptr_t)host);
    pthread_mutex_unlock(&launch->device->table_lock);
    if (!mapping && !constant) {
        struct call call = site_call(launch->site);
        call.device = launch->device;
        fail_absent_global(&call, name);
    }
    *answer = (struct answer){launch->time, host, address};
    return address;
}
