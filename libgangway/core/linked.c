/* The kernels that a link by Gangway has compiled again, with the routines of other files. Their arguments are the
 * site's own, followed by the globals of those routines. */

static inline const gw_variant *variant_among(const gw_variant *variants, int device_type)
{
    while (variants->device_type != 0 && variants->device_type != device_type)
        variants++;
    return variants;
}

/* Gives the variant that has the kernel to run, in place of one of the site's own. */
static inline const gw_variant *best_kernel(const gw_site *site, const gw_variant *variant, int device_type)
{
    return site->linked ? variant_among(site->linked->variants, device_type) : variant;
}

static int count_arguments(const gw_site *site)
{
    return site->param_count + (site->linked ? site->linked->global_count : 0);
}

/* A Fortran global may have been allocated anew since the last launch, so it is located each time. */
static uintptr_t locate_linked(const gw_linked_global *global)
{
    return (uintptr_t)global->locate(global->index);
}

__attribute__((noinline)) static void run_linked_on_host(const gw_context *context, const gw_word *words)
{
    const gw_site *site = context->site;
    const gw_linked *linked = site->linked;
    gw_word args[count_arguments(site) + 1];
    memcpy(args, words, site->param_count * sizeof *args);
    for (int i = 0; i < linked->global_count; i++)
        args[site->param_count + i] = (gw_word)locate_linked(&linked->globals[i]);
    variant_among(linked->variants, acc_device_host)->cpu(context, args);
}
