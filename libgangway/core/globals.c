/* The globals that CPU routines in other files reach on separate memory. */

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
    if (!mapping && !constant && host) {
        struct call call = site_call(launch->site);
        call.device = launch->device;
        fail_absent_global(&call, name);
    }
    *answer = (struct answer){launch->time, host, address};
    return address;
}
