/* What the core asks of a device type. Mapping rules, pooling, events and traces stay in the core.
 *
 * Device addresses are real 64-bit addresses, which only a driver may dereference. A queue is a
 * number below QUEUE_COUNT, which the driver opens on first use; with SYNCHRONOUS in its place, a
 * call returns when the work is done. The core holds the device's lock in start, stop, allocate and
 * release, and whenever it adds work to a queue. */

enum { SYNCHRONOUS = -1, QUEUE_COUNT = 61 };

struct call;
struct device;

enum direction {
    /* On a queue, the source is read before the call returns, so a variable may die afterwards. The
     * exception is a source that a queued download has yet to write: that is read in its turn. */
    UPLOAD,
    UPLOAD_VALUE, /* the source is the runtime's temporary, and always read at once */
    DOWNLOAD,
    DEVICE_TO_DEVICE /* the destination may be another device of the same type */
};

/* Runs of bytes at a fixed distance from one another, which is the same on both sides of a copy. */
struct rows {
    size_t count, bytes, stride;
};

static inline void move_rows(uintptr_t to, size_t to_stride, uintptr_t from, struct rows rows)
{
    for (; rows.count > 0; rows.count--, to += to_stride, from += rows.stride) {
        /* With a constant size, the usual elements need no call. */
        if (rows.bytes == 4)
            memcpy((void *)to, (const void *)from, 4);
        else if (rows.bytes == 8)
            memcpy((void *)to, (const void *)from, 8);
        else
            memcpy((void *)to, (const void *)from, rows.bytes);
    }
}

/* One run of a kernel. The values that `args` points at lie in the same allocation. */
struct launch {
    struct device *device;
    const gw_site *site;
    const gw_variant *variant;
    uint64_t time; /* the kernel sees the mappings that were live at this tick */
    gw_word args[];
};

struct device_facts {
    char name[128];
    const char *vendor;
    const char *driver;
    size_t memory;
    bool is_processor; /* it has a GPU's driver but is none, so it is used only when asked for */
    const char *lack;  /* a feature that it lacks and many kernels need, or null */
};

enum fork_stage { BEFORE_FORK, IN_PARENT, IN_CHILD };

struct driver {
    /* If so, the core maps nothing and calls kernels on the spot, and the calls end at `copy`. */
    bool shares_memory;
    bool poisons; /* whether fresh memory is filled with POISON */
    bool isolated; /* DEVICE_TO_DEVICE cannot reach another device, so the core goes through the host */
    acc_device_api api;
    const struct gpu_driver *gpu; /* null if it runs the CPU kernels, through `launch` */

    /* Counts the devices. With none, it sets *absence to the reason. */
    int (*count)(const char **absence);
    void (*describe)(int number, struct device_facts *facts);

    /* The address is aligned to MEMORY_ALIGNMENT, or is 0 when there is no room. */
    uintptr_t (*allocate)(struct device *device, size_t bytes);
    void (*release)(struct device *device, uintptr_t address);

    void (*copy)(struct device *device, int queue, enum direction direction, uintptr_t to,
                 uintptr_t from, size_t bytes);

    /* If not null, does at once what an UPLOAD or DOWNLOAD of each row would. */
    void (*copy_rows)(struct device *device, int queue, enum direction direction, uintptr_t to,
                      uintptr_t from, struct rows rows);

    /* If not null, tells whether a queued download has yet to write any of these host bytes. */
    bool (*awaits_download)(uintptr_t host, size_t bytes);

    /* A stopped device has no work queued and no memory allocated, and may be started again. */
    void (*start)(struct device *device);
    void (*stop)(struct device *device);

    void (*fill)(struct device *device, int queue, uintptr_t address, int byte, size_t bytes);

    /* Frees the launch when it has run. */
    void (*launch)(struct device *device, int queue, struct launch *launch);

    /* Holds back later work on a queue until what is now on another queue has finished. */
    void (*order)(struct device *device, int queue, struct device *other, int other_queue);
    bool (*is_idle)(struct device *device, int queue);
    void (*finish)(struct device *device, int queue);

    /* For the profiler, and called under the device's lock. A mark stands at the end of what is now on a
     * queue. Once the queue has reached it, read_mark frees it, and gives true and the time: nanoseconds
     * on a clock of that queue's own. */
    void *(*mark)(struct device *device, int queue);
    bool (*read_mark)(struct device *device, int queue, void *mark, int64_t *time);

    /* Carries the driver's own locks and threads across fork. Every queue is idle by then. */
    void (*at_fork)(enum fork_stage stage);
};
