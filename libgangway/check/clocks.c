/* Which queued work the program's waits have put before which other work. */

/* Queues past the limit share the last lane, and older work is taken as finished. Both only hide faults. */
enum { LANE_LIMIT = 128, PENDING_LIMIT = 1024 };

/* A queue of some device. seen[n] is the last stamp of lane n that comes before its next work. */
struct lane {
    const struct device *device;
    int queue;
    gw_word async; /* as the program last called it */
    stamp seen[LANE_LIMIT];
};

static struct lane lanes[LANE_LIMIT], host_lane;
static int lane_count;

/* The queued work that the host has not waited for, oldest first. */
static struct pending {
    stamp first, last;
    struct lane *lane;
} pending[PENDING_LIMIT];
static int pending_count;

static struct lane *lane_of(const struct device *device, int queue)
{
    int n = 0;
    while (n < lane_count && (lanes[n].device != device || lanes[n].queue != queue))
        n++;
    if (n == LANE_LIMIT)
        return &lanes[n - 1];
    if (n == lane_count)
        lanes[lane_count++] = (struct lane){.device = device, .queue = queue, .async = queue};
    return &lanes[n];
}

static void name_queue(const struct call *call)
{
    lock_checker();
    lane_of(call->device, call->queue)->async = call->async;
    unlock_checker();
}

static bool comes_after(const struct lane *later, const struct lane *lane, stamp moment)
{
    return moment <= (later ? later : &host_lane)->seen[lane - lanes];
}

static void join_lane(struct lane *waiter, const struct lane *awaited)
{
    for (int n = 0; n < lane_count; n++)
        waiter->seen[n] = most(waiter->seen[n], awaited->seen[n]);
}

static void finish_lane(const struct lane *lane)
{
    join_lane(&host_lane, lane);
    int kept = 0;
    for (int i = 0; i < pending_count; i++)
        if (!comes_after(NULL, pending[i].lane, pending[i].last))
            pending[kept++] = pending[i];
    pending_count = kept;
}

static void begin_work(const struct device *device, int queue)
{
    if (now.stamp >> (STAMP_BITS - 1))
        fail(NULL, acc_error_other, "the checker cannot follow more than 2^%d iterations", STAMP_BITS - 1);
    now.ordered = now.iteration = ++now.stamp;
    now.lane = queue == SYNCHRONOUS ? NULL : lane_of(device, queue);
    if (now.lane)
        join_lane(now.lane, &host_lane);
    for (int i = pending_count - 1; i >= 0; i--)
        if (!comes_after(now.lane, pending[i].lane, pending[i].last))
            now.ordered = pending[i].first;
    now.calm = now.ordered;
    if (!now.lane)
        return;
    if (pending_count == PENDING_LIMIT)
        memmove(pending, pending + PENDING_LIMIT / 2, (pending_count /= 2) * sizeof *pending);
    pending[pending_count++] = (struct pending){now.stamp, UINT64_MAX, now.lane};
    now.lane->seen[now.lane - lanes] = UINT64_MAX;
}

static void end_work(void)
{
    if (now.lane)
        now.lane->seen[now.lane - lanes] = pending[pending_count - 1].last = now.stamp;
    now.lane = NULL;
}

/* The queue of an earlier access that may still be running beside the operation under way, or null. */
static const struct lane *rival_lane(stamp moment)
{
    if (moment < now.ordered)
        return NULL;
    int low = 0;
    for (int high = pending_count; low < high;) {
        int middle = (low + high) / 2;
        pending[middle].last < moment ? (low = middle + 1) : (high = middle);
    }
    const struct pending *work = &pending[low];
    return low < pending_count && work->first <= moment && !comes_after(now.lane, work->lane, moment) ? work->lane : NULL;
}
