/* The checker's types and state. All of it is under atomics_lock, which a kernel holds while it runs. */

#define EXPORTED __attribute__((visibility("default")))
#define RARE __attribute__((noinline, cold))
#define CALLER __builtin_return_address(0)

enum { STAMP_BITS = 41, PLACE_BITS = 17, PRINT_BITS = 6, MOST_SUBSCRIPTS = 16 };

/* A moment. It advances with each kernel, copy and parallel iteration. */
typedef uint64_t stamp;

enum state {
    SAME,         /* or no side is known to be behind */
    DEVICE_NEWER,
    UNWRITTEN,    /* on the device */
    HOST_NEWER,
    REVERTED,     /* the device's value was dropped with an earlier mapping, and the host's old one came back */
    ATTACHED      /* a pointer that the runtime keeps different on purpose */
};

/* What is known of one element of device memory. */
struct cell {
    uint64_t state : 64 - STAMP_BITS - PLACE_BITS, writer : PLACE_BITS, written : STAMP_BITS;
    /* A fingerprint of the side that is behind. If that side no longer matches, code that the checker
     * cannot see has written it. */
    uint64_t print : PRINT_BITS, reader : PLACE_BITS, read : STAMP_BITS;
};

/* A block of device memory, with a cell for each 1 << shift bytes. Cells are split by smaller accesses. */
struct shadow {
    uintptr_t start;
    size_t bytes; /* 0 once it is freed */
    struct cell *cells;
    int shift;
    struct view *view; /* the one used last; acc_map_data can give a block several */
    gw_place *origin;
};

struct shape {
    size_t element_bytes;
    int rank; /* -1 if only the element's size is */
    gw_word lower[MOST_SUBSCRIPTS], stride[MOST_SUBSCRIPTS];
};

/* A mapping. It outlives its device memory if the host lacks values that were there. */
struct view {
    uintptr_t start, end, address, base;
    struct shadow *shadow;
    const struct mapping *mapping; /* null once it has ended */
    const char *name;              /* null for an API routine's */
    gw_place *origin;
    struct shape *shape;
    struct view *past; /* the ended view of the same bytes, until the first upload */
    int device;
    bool hostless; /* the host's memory is gone, or never existed */
    bool freed;    /* by the program, while it was mapped */
    bool blind;    /* unseen code writes it, so neither side can be called behind */
};

enum fault {
    STALE_ON_HOST,
    STALE_ON_DEVICE,
    UNINITIALIZED,
    OUTSIDE,
    HOST_POINTER,
    DEVICE_POINTER,
    RACE,
    NO_BARRIER,
    NO_WAIT,
    FREED,
    LOST,
    FORGIVEN
};

enum access {
    READS,
    COPIES, /* reads in order to pass on, so some of the bytes may have no value */
    WRITES,
    MAY_WRITE /* has written any part, or is about to */
};

/* The kernel or copy under way. */
static struct {
    stamp stamp;
    /* Accesses before `calm`, and from `iteration` on, cannot overlap with this one. */
    stamp calm, iteration;
    stamp ordered;     /* the queues order it after everything before this */
    struct lane *lane; /* null if it is synchronous */
    const struct launch *launch;
    uintptr_t frame; /* the kernel's variables lie below this */
} now = {.stamp = 1};

static void lock_checker(void)
{
    pthread_mutex_lock(&atomics_lock);
}

static void unlock_checker(void)
{
    pthread_mutex_unlock(&atomics_lock);
}

static inline uintptr_t least(uintptr_t a, uintptr_t b)
{
    return a < b ? a : b;
}

static inline uintptr_t most(uintptr_t a, uintptr_t b)
{
    return a > b ? a : b;
}
