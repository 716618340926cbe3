/* Running CPU kernels. */

static inline void run_host_kernel(const gw_site *site, const gw_variant *variant,
                                   const gw_word *args, bool local)
{
    /* Every field is named, or GCC clears the struct with a string instruction that costs more than
     * the rest of the launch. */
    gw_context context = {acc_device_host, local ? 1 : process.threads, process.vector_bits, local, NULL, site,
                          {0, 0, 0}, {1, 1, 1}, process.fork_threshold};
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
