/* The types and state that the runtime's files share.
 *
 * Locks are taken in this order: startup_lock, a device's lock, the lock of __gangway_lock, then
 * any one of a device's table_lock, callbacks_lock, declarations_lock, record_lock and a driver's own.
 * Kernels never take a device's lock, so its holder may wait for them. */

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

enum {
    OPENACC_VERSION = 202211,
    MEMORY_ALIGNMENT = 64,
    /* Huge in every type, and no valid pointer. A NaN would slip through `fabs(a - b) > tolerance`. */
    POISON = 0xe5,
    INITIAL_DEFAULT_ASYNC = 0,
    TYPE_LIMIT = acc_device_pezy + 1,
    SIZE_CLASS_COUNT = 4 * 64
};

/* The addresses [start, end). It is void if there are none. */
struct range {
    uintptr_t start, end;
};

/* An ordered map from addresses to non-null pointers. All zeros is an empty one. */
struct table {
    struct table_node *root;
};

/* One allocation of device memory. */
struct block {
    uintptr_t address;
    size_t bytes; /* as asked for */
    size_t room;  /* as allocated, which is in the same size class */
    struct block *next;
};

struct pool {
    struct block *spare[SIZE_CLASS_COUNT];
    size_t spare_bytes;
    size_t slack_bytes; /* the room that blocks in use have beyond their bytes */
    atomic_size_t used_bytes;
};

/* Bit q stands for queue q. */
typedef uint64_t queue_set;

/* The device copy of the host bytes [start, end). */
struct mapping {
    uintptr_t start, end, address;
    uintptr_t base;            /* the pointer that it was mapped through */
    struct mapping *same_base; /* the next in device.by_base's chain */
    size_t structured, dynamic;
    bool allocatable; /* a declared allocatable variable holds one of the structured counts */
    size_t attachment_count;
    struct block *block; /* null after acc_map_data */
    queue_set queues;    /* those that have used it */
    uint64_t born, died; /* ticks; died is 0 while it is present */
    struct mapping *next;
    const char *name;    /* the variable, or the API routine, that mapped it */
    const gw_site *site; /* null for an API routine */
    int flags;           /* those of the item that mapped it */
    uintptr_t cell;      /* the pointer that held its base then, or 0 */
    bool automatic;      /* its item had GW_AUTOMATIC */
    bool holds_rows;     /* it is the table of a pointer-to-pointer section */
    bool has_gaps;       /* only its parts are present */
    bool is_filler;      /* it holds what one region was found to need, and ends with that region */
    bool unsure;         /* it is a filler that may reach into other objects */
    bool is_on_loan;     /* for one region it is the host's own bytes, which the runtime must not write */
    bool is_cell;        /* it holds a translated pointer for one region's routines */
    char *sent;          /* what was uploaded to a filler, if only changes are to come back */
    struct part *parts;
    uintptr_t former_address; /* while attached pointers have yet to follow a move; otherwise 0 */
    bool mirror;         /* it belongs to a stand-in for other data */
    uint64_t moved;      /* the tick at which its variable last got other storage, or 0 */
};

struct device {
    const struct driver *driver;
    acc_device_t type;
    int number;
    atomic_bool running;
    _Atomic(queue_set) queues; /* those that have been given work */
    _Atomic(queue_set) unread_logs; /* by queue_index, those whose kernels may have logged */
    atomic_int unlocked_kernels;    /* synchronous regions that are running without the lock */
    struct device_facts facts;
    void *own; /* the driver's */

    /* Held for a directive's whole data action. It is recursive, since callbacks run under it. */
    pthread_mutex_t lock;
    bool starting;
    uint64_t generation; /* how many times it has been shut down */
    struct pool pool;
    struct gpu_state *gpu; /* null unless it is a running GPU */
    struct table attachments; /* by the host address of the pointer */
    struct table unbounded;   /* the items of unknown size that the user has been told of */
    const struct declaration *last_declared;
    struct marked_queue *marked; /* the profiler's, by queue_index; or null */

    /* What follows changes under both locks, and so may be read under either. */
    pthread_mutex_t table_lock;
    struct table by_host, by_device;
    struct table by_base;     /* only the mappings that do not start at their base */
    struct table allocations; /* acc_malloc's blocks, by address */
    struct {
        struct mapping *first; /* no longer present, but queued work may still use them */
        size_t count, bytes;
        queue_set queues;
    } retired;
};

/* The directive or API routine that is being carried out. */
struct call {
    const gw_site *site; /* or null, with routine set */
    const char *routine;
    struct device *device;
    gw_word async; /* the user's queue, or acc_async_sync */
    int queue;     /* the driver's queue, or SYNCHRONOUS */
    bool has_waited; /* for another of the queues that it names */
};

static inline struct call site_call(const gw_site *site)
{
    return (struct call){.site = site, .async = acc_async_sync, .queue = SYNCHRONOUS};
}

static inline struct call routine_call(const char *routine)
{
    return (struct call){.routine = routine, .async = acc_async_sync, .queue = SYNCHRONOUS};
}

static struct {
    atomic_bool ready;    /* the settings are read and the devices are counted */
    atomic_bool failing;  /* some thread has met an error */
    atomic_bool reported; /* that thread has printed it and called the callbacks */
    atomic_bool exiting;  /* exit has reached our handler, so nothing more may be queued */
    atomic_bool synchronous; /* a file was built with -acc=sync, so nothing is queued either */
    bool forked;          /* this process is a child, and may not use OpenMP */
    bool tracing, profiling;
    int vector_bits;
    bool huge_pages;
    int threads, fork_threshold;
    _Atomic(uint64_t) clock;
} process;

/* OpenACC's control variables, and more that is per host thread. All zeros is the initial state. */
static _Thread_local struct {
    struct device *device;       /* the current one, or null if it is yet to be looked up */
    const struct launch *launch; /* the kernel on separate memory that this thread is running */
    struct crew *crew;           /* that it leads, between the loops of a region */
    struct pending_chain *pending; /* the regions that it has put off */
    unsigned forks;              /* so far */
    acc_device_t type;           /* acc_device_none for the default */
    uint64_t number_plus_one[TYPE_LIMIT]; /* as the program gave it, before it wraps */
    int default_async;
    int id_plus_one;
    bool callbacks_off;
    bool failing; /* it is ending the program with an error, and so waits for no queue */
} thread;

/* Every field is named, or GCC clears the struct with a string instruction that costs more than the rest of a launch. */
static inline gw_context host_context(const gw_site *site, bool local)
{
    return (gw_context){acc_device_host, local ? 1 : process.threads, process.vector_bits, local, NULL, site,
                        {0, 0, 0}, {1, 1, 1}, process.fork_threshold};
}

static inline bool is_value(const gw_param *param)
{
    return param->kind == GW_VALUE || param->kind == GW_CURRENT_VALUE;
}

static inline uint64_t tick(void)
{
    return atomic_fetch_add(&process.clock, 1) + 1;
}

static inline int64_t nanoseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* A statement that only the runtime of -fsanitize=acc has. */
#ifdef GW_CHECKED
#include "../check/hooks.h"
#define CHECKED(...) __VA_ARGS__
#else
#define CHECKED(...)
#endif

/* The only calls that point down the list of files. */
static void start_runtime(void);
static const char *type_name(acc_device_t type);
static _Noreturn void fail(const struct call *call, acc_error_t code, const char *format, ...)
    PRINTF_LIKE(3, 4);
static void *resize(void *memory, size_t count, size_t size);
static void record_fork(const gw_context *context, int threads);

static inline void need_runtime(void)
{
    if (!atomic_load_explicit(&process.ready, memory_order_acquire))
        start_runtime();
}
