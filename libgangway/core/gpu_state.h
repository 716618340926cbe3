/* What the core keeps for a running device whose driver has `gpu`. All of it is guarded by the device's
 * lock, which a region holds while its launcher runs. */

/* Arrays with an element for each queue have one more, for SYNCHRONOUS. */
enum { GPU_QUEUE_COUNT = QUEUE_COUNT + 1, SYNCHRONOUS_INDEX = QUEUE_COUNT };

static inline int queue_index(int queue)
{
    return queue == SYNCHRONOUS ? SYNCHRONOUS_INDEX : queue;
}

/* A queue runs its kernels in order, so each can reuse the memory of those before it. */
struct gpu_queue {
    struct block **scratch; /* the stack, and then the launchers' slots; any may be null */
    int scratch_count;
    /* What the launch being prepared has taken for its threads, workers and blocks: its stack, and the
     * scratch since its shape was chosen. */
    struct team_range {
        gw_word address, bytes;
    } *team_ranges;
    int team_range_count, team_range_room;
    struct block *log;
    struct statement *open_statements; /* those of which the log has yet to bring the last piece */
    uint64_t logged_at;        /* the tick of the first launch since the log was read */
    const gw_site *logged_by; /* and its region */
};

struct gpu_state {
    struct gpu_limits limits;
    size_t scratch_budget; /* for one launch */
    int open_stack_bytes;
    unsigned log_capacity;
    struct gpu_queue queues[GPU_QUEUE_COUNT];
    _Atomic(queue_set) in_doubt;   /* by queue_index, those whose last kernel may have failed; read with no lock */
    struct table modules, statics; /* by the address of a gw_program */
    struct table constants;        /* the copies of absent constant globals, by host address */
    struct block *lock_word, *heap;
    struct gpu_run *run; /* the region whose launcher is running, or null */
    const struct gpu_queue *running_queue;
};
