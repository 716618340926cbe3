/* What the core asks, beyond driver.h, of a device type that compiles and runs a gw_program. Joining
 * sources, the disk cache, launch shapes, scratch and the log stay in the core. The core holds the
 * device's lock in every call. */

static const char *const platform_names[] = {[GW_CUDA] = "CUDA", [GW_OPENCL] = "OpenCL", [GW_PZCL] = "PZCL"};

struct gpu_limits {
    int processors;
    int resident_threads; /* that one processor can hold at once */
    int warp;             /* threads that can wait for each other apart from their block, or 0 */
    gw_word block[3], grid[3];
    size_t largest_allocation; /* or 0 if only the memory limits it */
    gw_word most_blocks;       /* in a whole grid, or 0 if only `grid` limits them */
};

/* Bytes from malloc. */
struct binary {
    void *bytes;
    size_t size;
};

/* A joined source. */
struct gpu_source {
    const char *text;
    const char *file; /* the user's, for messages */
    int flags;        /* enum gw_program_flag */
};

struct gpu_driver {
    enum gw_platform platform;
    void (*limits)(struct device *device, struct gpu_limits *limits);

    /* Loads one of a program's images, or gives null if none suits the device. May itself be null. */
    void *(*load_image)(struct device *device, const gw_image *images);

    /* Names the compiler and its target. Binaries are cached under this, the text and the flags. It
     * fails with the cure if there is no compiler. */
    const char *(*compiler)(const struct call *call);
    /* Compiles and loads a source, and gives the binary to cache, if any. It fails if it cannot. */
    void *(*build)(const struct call *call, const struct gpu_source *source, struct binary *binary);
    /* Loads a cached binary, or gives null if the device refuses it. */
    void *(*load)(struct device *device, const struct gpu_source *source, struct binary binary);
    void (*unload)(struct device *device, void *module);

    /* Gives a kernel that lasts as long as its module, and the most threads that its block can have. */
    void *(*find)(const struct call *call, void *module, const char *name, int *most_threads);

    /* Queues a kernel, and never waits. SYNCHRONOUS here is a queue like any other: the one that
     * driver.h's synchronous calls use, and that `finish` can be given. */
    void (*run)(const struct call *call, void *kernel, const gw_shape *shape, const void *argument,
                size_t bytes, size_t slot_bytes, bool recurses);

    /* The most bytes that a block's slots can have. Null where a kernel takes none as an argument. */
    size_t (*slot_room)(void *kernel);
};
