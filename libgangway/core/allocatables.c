/* Fortran's allocatable variables in declare directives. Each is present on every running device for
 * as long as it has storage, however it gets or loses that, and holds a structured count so that exit data leaves
 * it there. */

struct allocatable {
    uintptr_t start, end;
    const char *name;
    bool moved_in; /* its storage may have been another variable's, whose device copy it then keeps */
    bool zeroed;   /* each device copy starts as zeros */
};

/* A variable whose storage the statement under way may change. Where a callee may do so, the variable's
 * descriptor is read before each directive. */
struct watch {
    uintptr_t cell; /* the descriptor, or 0 */
    int rank;
    size_t element_bytes;
    struct allocatable known, current;
    struct watch *outer;
};

/* This thread's, innermost first. */
static _Thread_local struct watch *watches;

/* Both are under declarations_lock. A name is never freed, since a retired mapping may still show it. */
static struct table allocatables; /* by start */
static struct kept_name {
    struct kept_name *next;
    char text[];
} *kept_names;

static const char *keep_name(const char *text, size_t length)
{
    struct kept_name *name = kept_names;
    while (name && (strncmp(name->text, text, length) != 0 || name->text[length]))
        name = name->next;
    if (!name) {
        name = new_zeroed(1, sizeof *name + length + 1);
        memcpy(name->text, text, length);
        name->next = kept_names;
        kept_names = name;
    }
    return name->text;
}

/* Here and below, the caller of a function that takes a call holds its device's lock. */
static void map_allocatable(const struct call *call, const struct allocatable *variable)
{
    /* Data that was entered, and then freed with no exit data, must not pass for the new variable. */
    struct mapping *mapping;
    while ((mapping = find_overlapping(call->device, variable->start, variable->end)) && !mapping->structured) {
        if (variable->moved_in && mapping->start == variable->start && mapping->end == variable->end)
            break;
        remove_mapping(call, mapping, true);
    }

    mapping = find_whole(call, variable->name, variable->start, variable->end);
    if (!mapping) {
        struct subject subject = {variable->name, false, variable->start, 0, variable->end - variable->start};
        mapping = new_mapping(call, subject, variable->start, false);
        add_mapping(call, mapping, tick(), false);
        if (variable->zeroed)
            call->device->driver->fill(call->device, SYNCHRONOUS, mapping->address, 0, subject.bytes);
    }
    mapping->structured += !mapping->allocatable;
    mapping->allocatable = true;
}

/* A data construct that is still open keeps the mapping until it ends. */
static void unmap_allocatable(const struct call *call, const struct allocatable *variable)
{
    struct mapping *mapping = find_containing(call->device, variable->start);
    if (!mapping || !mapping->allocatable)
        return;
    mapping->allocatable = false;
    mapping->dynamic = 0;
    if (--mapping->structured == 0)
        remove_mapping(call, mapping, false);
}

static void map_allocatables(struct device *device)
{
    struct call call = routine_call("allocate");
    call.device = device;
    for (struct allocatable variable = {0};;) {
        pthread_mutex_lock(&declarations_lock);
        const struct allocatable *next = table_ceiling(&allocatables, variable.end);
        variable = next ? *next : variable;
        pthread_mutex_unlock(&declarations_lock);
        if (!next)
            return;
        map_allocatable(&call, &variable);
    }
}

static void on_running_devices(const char *statement, const struct allocatable *variable,
                               void (*action)(const struct call *, const struct allocatable *))
{
    struct call call = routine_call(statement);
    FOR_EACH_DEVICE(device) {
        if (device->driver->shares_memory)
            continue;
        call.device = device;
        pthread_mutex_lock(&device->lock);
        if (device->running)
            action(&call, variable);
        pthread_mutex_unlock(&device->lock);
    }
}

static bool is_same_storage(const struct allocatable *a, const struct allocatable *b)
{
    return a->start == b->start && a->end == b->end;
}

static void drop_allocatables(uintptr_t start, uintptr_t end)
{
    for (;;) {
        pthread_mutex_lock(&declarations_lock);
        struct allocatable *variable = table_floor(&allocatables, end - 1);
        bool overlaps = variable && variable->end > start;
        if (overlaps)
            table_remove(&allocatables, variable->start);
        pthread_mutex_unlock(&declarations_lock);
        if (!overlaps)
            return;
        for (struct watch *watch = watches; watch; watch = watch->outer) {
            if (watch->known.start != variable->start)
                continue;
            if (is_same_storage(&watch->current, &watch->known))
                watch->current.start = watch->current.end = 0;
            watch->known.start = watch->known.end = 0;
        }
        on_running_devices("deallocate", variable, unmap_allocatable);
        free(variable);
    }
}

static void add_allocatable(struct allocatable variable)
{
    if (!variable.start || variable.start >= variable.end)
        return;
    drop_allocatables(variable.start, variable.end);
    pthread_mutex_lock(&declarations_lock);
    table_insert(&allocatables, variable.start, memcpy(resize(NULL, 1, sizeof variable), &variable, sizeof variable));
    pthread_mutex_unlock(&declarations_lock);
    on_running_devices("allocate", &variable, map_allocatable);
}

static void serve___gangway_allocated(gw_word address, gw_word bytes, const char *name, gw_word name_length)
{
    pthread_mutex_lock(&declarations_lock);
    name = keep_name(name, (size_t)name_length);
    pthread_mutex_unlock(&declarations_lock);
    if (bytes > 0)
        add_allocatable((struct allocatable){(uintptr_t)address, (uintptr_t)(address + bytes), .name = name});
}

static void serve___gangway_freeing(gw_word address)
{
    drop_allocatables((uintptr_t)address, (uintptr_t)address + 1);
}

static bool is_followed(const struct allocatable *storage)
{
    pthread_mutex_lock(&declarations_lock);
    const struct allocatable *variable = table_floor(&allocatables, storage->start);
    bool followed = variable && is_same_storage(variable, storage);
    pthread_mutex_unlock(&declarations_lock);
    return followed;
}

static void read_watched_descriptor(struct watch *watch)
{
    const struct descriptor *descriptor = (const void *)watch->cell;
    uintptr_t start = read_pointer(watch->cell);
    size_t bytes = start ? watch->element_bytes : 0;
    for (int d = 0; start && d < watch->rank; d++)
        bytes *= (size_t)extent_of(&descriptor->dims[d]);
    watch->current.start = start;
    watch->current.end = start + bytes;
}

/* Storage that has only passed between watched variables, as in a swap, keeps its device copy. */
static void follow_watches(void)
{
    for (struct watch *watch = watches; watch; watch = watch->outer)
        if (watch->cell)
            read_watched_descriptor(watch);
    for (const struct watch *watch = watches; watch; watch = watch->outer) {
        const struct watch *heir = watches;
        while (heir && !is_same_storage(&heir->current, &watch->known))
            heir = heir->outer;
        if (!heir && watch->known.start)
            serve___gangway_freeing((gw_word)watch->known.start);
    }
    for (struct watch *watch = watches; watch; watch = watch->outer) {
        if (!is_same_storage(&watch->known, &watch->current) && !is_followed(&watch->current))
            add_allocatable(watch->current);
        watch->known = watch->current;
    }
}

static void note_storage(struct allocatable *storage, const gw_word *variable)
{
    storage->start = (uintptr_t)variable[GW_WATCH_ADDRESS];
    storage->end = storage->start + (uintptr_t)variable[GW_WATCH_BYTES];
}

static void serve___gangway_watch(const gw_word *variable, const char *name)
{
    if (watches)
        follow_watches();
    struct watch *watch = resize(NULL, 1, sizeof *watch);
    *watch = (struct watch){(uintptr_t)variable[GW_WATCH_CELL], (int)variable[GW_WATCH_RANK],
                            (size_t)variable[GW_WATCH_ELEMENT], {.name = name, .moved_in = true}, .outer = watches};
    note_storage(&watch->known, variable);
    watch->current = watch->known;
    watches = watch;
}

static void serve___gangway_unwatch(const gw_word *variables, gw_word count)
{
    struct watch *watch = watches;
    for (gw_word i = count - 1; i >= 0; i--, watch = watch->outer)
        note_storage(&watch->current, variables + i * GW_WATCH_WORDS);
    follow_watches();
    for (; count > 0; count--) {
        watch = watches;
        watches = watch->outer;
        free(watch);
    }
}

/* A dummy argument may be a variable that the caller has declared too. */
static void serve___gangway_leaving(gw_word cell)
{
    const struct watch *watch = watches;
    while (watch && watch->cell != (uintptr_t)cell)
        watch = watch->outer;
    if (!watch && read_pointer((uintptr_t)cell))
        serve___gangway_freeing((gw_word)read_pointer((uintptr_t)cell));
}

/* A buffer that is outgrown stays, since queued kernels may be using it. */
static gw_word serve___gangway_spare(gw_word bytes)
{
    static pthread_mutex_t spare_lock = PTHREAD_MUTEX_INITIALIZER;
    static struct allocatable spare = {.name = "an absent argument", .zeroed = true};
    pthread_mutex_lock(&spare_lock);
    if (spare.end - spare.start <= (size_t)bytes) {
        size_t room = 2 * (size_t)bytes + MEMORY_ALIGNMENT;
        spare.start = (uintptr_t)new_zeroed(1, room);
        spare.end = spare.start + room;
        add_allocatable(spare);
    }
    uintptr_t address = spare.start;
    pthread_mutex_unlock(&spare_lock);
    return (gw_word)address;
}
