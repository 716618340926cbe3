/* What the core tells the checker, through CHECKED. */

struct region;
struct piece;

static void start_checking(void);
static acc_device_t stand_in_for(acc_device_t type);
static void name_queue(const struct call *call);
static void open_shadow(const struct call *call, const struct block *block);
static void close_shadow(const struct block *block);
static void open_view(const struct call *call, const struct mapping *mapping);
static void shape_view(const struct region *region, const struct piece *piece, const struct mapping *mapping);
static void close_view(const struct mapping *mapping);
static void note_value(const struct call *call, const struct mapping *mapping, uintptr_t host, size_t bytes);

static _Thread_local struct {
    const void *caller; /* where the program called the runtime */
    /* The copy under way, unless it is one of the runtime's own. An API routine may have no item. */
    const struct call *copy;
    const gw_item *item;
    bool reallocating; /* generated code is giving a variable other storage, which its mappings will follow */
    uintptr_t stack_top;
    uintptr_t lowest_local; /* nothing that is watched lies lower on this thread's stack; 0 if nothing does */
} checking;
