/* The profiler's short cuts for the host, where a directive can be so brief that its events would show in
 * the run's time. They add to the tallies what the callbacks would. */

static inline bool only_totals_are_wanted(void)
{
    return atomic_load_explicit(&profiler_listens, memory_order_relaxed) && !record.spans &&
           atomic_load_explicit(&listener_count, memory_order_relaxed) == 0;
}

__attribute__((noinline)) static void profile_host_region(const gw_site *site, const gw_variant *variant,
                                                          const gw_word *words)
{
    const struct device *device = thread.device;
    int64_t start = run_time();
    run_host_kernel(site, variant, words, false);
    int64_t now = run_time();
    counted_time += now - start;

    pthread_mutex_lock(&record_lock);
    struct tally *tally = directive_tally(site, device);
    tally->serial++;
    tally->counts.calls++;
    tally->counts.time += now - start;
    tally->counts.held += now - start;
    record_threads(tally, forked_threads);
    forked_threads = 0;
    tally_for((struct tally_key){tally, NULL, device, launch_kind, site->function})->counts.calls++;
    if (now > record.next_flush && profiler_listens) /* or else the last flush is done */
        flush_record(false);
    pthread_mutex_unlock(&record_lock);
}

/* A data construct has less to do there than reading the clock, so it is only counted. */
static void profile_host_data(const struct call *call)
{
    pthread_mutex_lock(&record_lock);
    call_tally(call)->counts.calls++;
    pthread_mutex_unlock(&record_lock);
}
