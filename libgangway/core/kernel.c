/* Running CPU kernels. */

static inline void run_host_kernel(const gw_site *site, const gw_variant *variant,
                                   const gw_word *args, bool local)
{
    if (site->chain && put_off(site, args, local))
        return;
    gw_context context = host_context(site, local);
    if (site->linked)
        run_linked_on_host(&context, args);
    else
        variant->cpu(&context, args);
}

/* For a device that runs CPU kernels on separate memory. */
static void run_launch(struct launch *launch)
{
    gw_context context = {.device_type = launch->device->type, .threads = process.threads,
                          .vector_bits = process.vector_bits, .device = launch, .site = launch->site,
                          .gangs = {1, 1, 1}, .fork_threshold = process.fork_threshold};
    thread.launch = launch;
    launch->variant->cpu(&context, launch->args);
    thread.launch = NULL;
}
