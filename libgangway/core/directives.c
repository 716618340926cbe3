/* Every directive but the compute constructs. */

static inline bool is_switched_off(const gw_site *site, const gw_word *words)
{
    return site->condition != GW_ABSENT && !words[site->condition];
}

static inline const gw_variant *variant_for(const gw_site *site, const struct device *device)
{
    return variant_among(site->variants, device->type);
}

static inline gw_word async_argument(const gw_variant *variant, const gw_word *words)
{
    return variant->async == GW_ABSENT          ? acc_async_sync
           : variant->async == GW_DEFAULT_QUEUE ? acc_async_noval
                                                : words[variant->async];
}

static void apply_waits(const struct call *call, const gw_variant *variant, const gw_word *words)
{
    if (variant->wait == GW_ABSENT && call->site->directive != GW_WAIT)
        return;
    struct device *device = call->device;
    if (variant->wait_device != GW_ABSENT)
        device = numbered_device(call, device->type, words[variant->wait_device]);
    if (variant->wait < 0)
        wait_for_all(call, device);
    for (int i = 0; variant->wait >= 0 && i < variant->wait_count; i++) {
        struct call each = *call;
        each.has_waited = i > 0;
        wait_for_queue(&each, device, words[variant->wait + i]);
    }
}

/* Directs a directive's call to the current device and to its queue there. */
static const gw_variant *open_directive(struct call *call, const gw_word *words)
{
    use_device(call, current_device(call));
    const gw_variant *variant = variant_for(call->site, call->device);
    use_queue(call, async_argument(variant, words));
    return variant;
}

static void move_data(const struct call *call, const gw_word *words)
{
    const gw_site *site = call->site;
    struct region region = site_region(call, words);
    region.dynamic = true;
    region.finalize = site->flags & GW_FINALIZE;
    pthread_mutex_lock(&call->device->lock);
    if (site->directive != GW_ENTER_DATA)
        resolve_bare_names(&region);
    if (site->directive == GW_ENTER_DATA)
        enter_region(&region);
    else if (site->directive == GW_EXIT_DATA)
        leave_dynamic(&region);
    else
        update_region(&region, site->flags & GW_IF_PRESENT);
    pthread_mutex_unlock(&call->device->lock);
    free(region.pieces);
}

/* On shared memory, data that a clause creates has usually not been touched yet, so it can still get huge
 * pages. The stack, which lies above everything else, keeps its own. */
static void prepare_created_data(const gw_site *site, const gw_word *words)
{
    for (const gw_item *item = site->items; item < site->items + site->item_count; item++) {
        if ((item->action != GW_CREATE && item->action != GW_COPYOUT) || item->indirect)
            continue;
        const gw_word *own = words + item->word;
        uintptr_t start = (uintptr_t)own[GW_BASE], bytes = (uintptr_t)own[GW_SIZE];
        for (int d = item->rank - 1; d >= 0; d--) {
            uintptr_t stride = (uintptr_t)dimension(own + GW_DIMS, d, STRIDE);
            start += (uintptr_t)dimension(own + GW_DIMS, d, LOWER_BOUND) * stride;
            gw_word length = dimension(own + GW_DIMS, d, LENGTH);
            bytes = stride == bytes && length > 0 ? bytes * (uintptr_t)length : 0;
        }
        if (start < (uintptr_t)&site)
            prefer_huge_pages(start, bytes);
    }
}

static void run_data_directive(struct call *call, const gw_word *words, acc_event_t start)
{
    const gw_variant *variant = open_directive(call, words);
    struct event event;
    begin_event(&event, call, start, false);
    apply_waits(call, variant, words);
    if (!shares_memory(call))
        move_data(call, words);
    else if (call->site->directive == GW_ENTER_DATA)
        prepare_created_data(call->site, words);
    end_event(&event);
}

/* The types that a device_type clause lists and that have devices. Names that Gangway does not know
 * are skipped, and it is an error only if it knows some and none has a device. */
static unsigned listed_types(const struct call *call)
{
    unsigned known = call->site->device_types & ~(1u << acc_device_none), present = 0;
    for (int type = 0; type < 32; type++)
        if ((known >> type & 1) && device_count(resolve_type(type)) > 0)
            present |= 1u << type;
    if (known && !present)
        need_type(call, resolve_type(__builtin_ctz(known)));
    return present;
}

static void run_device_directive(const struct call *call, const gw_word *words)
{
    const gw_site *site = call->site;
    const gw_word *number = site->device_num == GW_ABSENT ? NULL : &words[site->device_num];
    if (site->directive == GW_SET && site->default_async != GW_ABSENT)
        choose_default_async(call, words[site->default_async]);

    if (site->device_types == 0 && site->directive == GW_SET) {
        if (number)
            choose_number(call, acc_device_none, *number);
        return;
    }
    if (site->device_types == 0 && site->directive == GW_SHUTDOWN && !number) {
        need_runtime();
        FOR_EACH_DEVICE(device)
            stop_device(call, device);
        return;
    }
    /* In rising order, so that an accelerator ends up current rather than the host. */
    unsigned types = site->device_types ? listed_types(call) : 1u << acc_device_current;
    for (; types; types &= types - 1) {
        acc_device_t type = __builtin_ctz(types);
        if (site->directive == GW_INIT)
            init_devices(call, type, number);
        else if (site->directive == GW_SHUTDOWN)
            shut_down_devices(call, type, number);
        else if (number)
            choose_number(call, type, *number);
        else
            choose_type(call, type);
    }
}

static void serve___gangway_execute(const gw_site *site, gw_word *words)
{
    check_format(site);
    if (is_switched_off(site, words))
        return;
    struct call call = site_call(site);
    switch (site->directive) {
    case GW_ENTER_DATA:
        run_data_directive(&call, words, acc_ev_enter_data_start);
        break;
    case GW_EXIT_DATA:
        run_data_directive(&call, words, acc_ev_exit_data_start);
        break;
    case GW_UPDATE:
        run_data_directive(&call, words, acc_ev_update_start);
        break;
    case GW_WAIT:
        apply_waits(&call, open_directive(&call, words), words);
        break;
    default:
        run_device_directive(&call, words);
    }
}

/* A data construct between its two ends. */
struct open_region {
    struct region region;
    gw_word words[];
};

static void *serve___gangway_data_begin(const gw_site *site, gw_word *words)
{
    check_format(site);
    if (is_switched_off(site, words))
        return NULL;
    struct call call = site_call(site);
    const gw_variant *variant = open_directive(&call, words);
    struct event event;
    event.heard = false;
    if (shares_memory(&call) && only_totals_are_wanted())
        profile_host_data(&call);
    else
        begin_event(&event, &call, acc_ev_enter_data_start, false);
    apply_waits(&call, variant, words);
    if (shares_memory(&call))
        prepare_created_data(site, words);
    if (shares_memory(&call) && !event.heard)
        return NULL;

    size_t bytes = site->word_count * sizeof *words;
    struct open_region *open = resize(NULL, 1, sizeof *open + bytes);
    open->region = (struct region){.call = call};
    if (!shares_memory(&call)) {
        if (bytes)
            memcpy(open->words, words, bytes);
        open->region = site_region(&call, open->words);
        pthread_mutex_lock(&call.device->lock);
        enter_region(&open->region);
        pthread_mutex_unlock(&call.device->lock);
    }
    end_event(&event);
    return open;
}

/* The region ends on the device and queue where it began, whatever is current by now. */
static void serve___gangway_data_end(void **handle)
{
    struct open_region *open = *handle;
    if (!open)
        return;
    *handle = NULL;
    const struct call *call = &open->region.call;
    struct event event;
    begin_event(&event, call, acc_ev_exit_data_start, false);
    if (!shares_memory(call)) {
        pthread_mutex_lock(&call->device->lock);
        leave_structured(&open->region);
        pthread_mutex_unlock(&call->device->lock);
    }
    end_event(&event);
    free(open->region.pieces);
    free(open);
}

static void serve___gangway_use_device(const gw_site *site, gw_word *words)
{
    check_format(site);
    if (is_switched_off(site, words))
        return;
    struct call call = site_call(site);
    use_device(&call, current_device(&call));
    if (shares_memory(&call))
        return;
    show_current_device();
    struct region region = site_region(&call, words);
    pthread_mutex_lock(&call.device->lock);
    use_device_addresses(&region, words, site->flags & GW_IF_PRESENT);
    pthread_mutex_unlock(&call.device->lock);
    free(region.pieces);
}
