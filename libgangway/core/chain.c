/* Chains: neighbouring regions that run as one kernel on the host device.
 *
 * Host code launches each region as usual, and runs the statements between them. The compiler has proved that those
 * cannot tell whether the regions have run. It has only guessed which of their parameters are equal, so that is tested
 * here. If a guess fails, or the kernel declines, the regions that were put off run with their own kernels. */

/* Room for any scalar that a chain takes by value. */
typedef struct {
    _Alignas(16) char bytes[16];
} kept_value;

struct pending_chain {
    const gw_chain *chain;
    bool is_broken; /* the rest of its members run as they come */
    long *launches; /* of each member */
    gw_word *args;
    bool *is_set;
    kept_value values[];
};

static struct pending_chain *start_chain(const gw_chain *chain)
{
    size_t count = (size_t)chain->argument_count, members = (size_t)chain->member_count;
    size_t bytes = count * (sizeof(kept_value) + sizeof(gw_word) + sizeof(bool)) + members * sizeof(long);
    struct pending_chain *pending = new_zeroed(1, sizeof *pending + bytes);
    pending->chain = chain;
    pending->args = (gw_word *)&pending->values[count];
    pending->launches = (long *)&pending->args[count];
    pending->is_set = (bool *)&pending->launches[members];
    return pending;
}

/* Gives the value that a loop's index has in some iteration. It is an int or a long. */
static kept_value index_at(const kept_value *first, int size, gw_word distance)
{
    kept_value index = {{0}};
    int narrow;
    long wide;
    if (size == sizeof narrow) {
        memcpy(&narrow, first, sizeof narrow);
        narrow = (int)(narrow + distance);
        memcpy(&index, &narrow, sizeof narrow);
    } else {
        memcpy(&wide, first, sizeof wide);
        wide += distance;
        memcpy(&index, &wide, sizeof wide);
    }
    return index;
}

static bool is_chain_argument(const struct pending_chain *pending, gw_word address)
{
    for (int i = 0; i < pending->chain->argument_count; i++)
        if (pending->args[i] == address)
            return true;
    return false;
}

/* Whether a member's words are as the chain's kernel assumes. */
static bool fits_chain(const struct pending_chain *pending, const gw_site *site, const gw_word *words)
{
    const gw_chain_member *member = &pending->chain->members[site->place];
    for (int i = 0; i < site->param_count; i++) {
        const gw_param *param = &site->params[i];
        gw_slot slot = member->slots[i];
        if ((slot.flags & GW_EXPOSED) && is_chain_argument(pending, words[i]))
            return false;
        if (!pending->is_set[slot.argument])
            continue;
        kept_value expected = pending->values[slot.argument];
        if (slot.flags & GW_LOOP_INDEX)
            expected = index_at(&expected, param->size, pending->launches[site->place] * member->step);
        if (is_value(param) ? param->size > 0 && memcmp(&expected, (const void *)words[i], (size_t)param->size) != 0
                            : pending->args[slot.argument] != words[i])
            return false;
    }
    return true;
}

static void keep_words(struct pending_chain *pending, const gw_site *site, const gw_word *words)
{
    for (int i = 0; i < site->param_count; i++) {
        int at = pending->chain->members[site->place].slots[i].argument;
        if (pending->is_set[at])
            continue;
        pending->is_set[at] = true;
        pending->args[at] = words[i];
        if (is_value(&site->params[i]) && site->params[i].size > 0) {
            memcpy(&pending->values[at], (const void *)words[i], (size_t)site->params[i].size);
            pending->args[at] = (gw_word)&pending->values[at];
        }
    }
    pending->launches[site->place]++;
}

static void replay_member(const struct pending_chain *pending, const gw_chain_member *member, long trip)
{
    const gw_site *site = member->site;
    gw_word words[site->param_count + 1];
    kept_value index;
    for (int i = 0; i < site->param_count; i++) {
        gw_slot slot = member->slots[i];
        words[i] = pending->args[slot.argument];
        if (slot.flags & GW_LOOP_INDEX) {
            index = index_at(&pending->values[slot.argument], site->params[i].size, trip * member->step);
            words[i] = (gw_word)&index;
        }
    }
    gw_context context = host_context(site, false);
    variant_among(site->variants, acc_device_host)->cpu(&context, words);
}

/* Runs what has been put off, region by region. */
static void replay_chain(const struct pending_chain *pending)
{
    const gw_chain_member *members = pending->chain->members;
    int count = pending->chain->member_count;
    if (process.tracing) {
        struct call call = site_call(members[0].site);
        trace(&call, "run the regions from here to line %d apart", members[count - 1].site->line);
    }
    for (int first = 0, end; first < count; first = end) {
        end = first + 1;
        while (end < count && members[first].trips != GW_ABSENT && members[end].trips == members[first].trips)
            end++;
        for (long trip = 0; trip < pending->launches[first]; trip++)
            for (int m = first; m < end && trip < pending->launches[m]; m++)
                replay_member(pending, &members[m], trip);
    }
}

/* Reports whether the chain's kernel has done the work. */
static bool run_chain_kernel(struct pending_chain *pending)
{
    const gw_chain *chain = pending->chain;
    for (int m = 0; m < chain->member_count; m++) {
        if (pending->launches[m] == 0) /* its loop was empty, so its words are missing */
            return false;
        if (chain->members[m].trips != GW_ABSENT)
            pending->args[chain->members[m].trips] = (gw_word)&pending->launches[m];
    }
    int has_run = 0;
    pending->args[chain->argument_count - 1] = (gw_word)&has_run;
    gw_context context = host_context(chain->members[0].site, false);
    chain->cpu(&context, pending->args);
    if (process.tracing && has_run) {
        struct call call = site_call(chain->members[0].site);
        trace(&call, "ran the regions from here to line %d as one", chain->members[chain->member_count - 1].site->line);
    }
    return has_run;
}

static void serve___gangway_end_chain(void)
{
    struct pending_chain *pending = thread.pending;
    thread.pending = NULL;
    if (pending && !pending->is_broken && !run_chain_kernel(pending))
        replay_chain(pending);
    free(pending);
}

/* Takes a member of a chain, and reports whether its own kernel need not run. A tool's callback could tell that it
 * had not, and so could a region on another device. */
__attribute__((noinline)) static bool put_off(const gw_site *site, const gw_word *words, bool local)
{
    const gw_chain *chain = site->chain;
    bool is_elsewhere = thread.device && thread.device->type != acc_device_host;
    if (is_elsewhere || atomic_load_explicit(&listener_count, memory_order_relaxed) > 0)
        return false;
    if (thread.pending && thread.pending->chain != chain) /* it began before a device was chosen, and ended elsewhere */
        serve___gangway_end_chain();
    if (!thread.pending)
        thread.pending = start_chain(chain);
    struct pending_chain *pending = thread.pending;
    if (!pending->is_broken && (local || !fits_chain(pending, site, words))) {
        replay_chain(pending);
        pending->is_broken = true;
    }
    bool is_kept = !pending->is_broken;
    if (is_kept)
        keep_words(pending, site, words);
    if (site->place == chain->member_count - 1 && chain->members[site->place].trips == GW_ABSENT)
        serve___gangway_end_chain();
    return is_kept;
}
