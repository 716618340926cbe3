/* Fortran's allocatable variables in declare directives. Each is present on every running device from
 * its allocation until it is freed, and holds a structured count so that exit data leaves it there. */

struct allocatable {
    uintptr_t start, end;
    const char *name;
};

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
    while ((mapping = find_overlapping(call->device, variable->start, variable->end)) && !mapping->structured)
        remove_mapping(call, mapping, true);

    mapping = find_whole(call, variable->name, variable->start, variable->end);
    if (!mapping) {
        struct subject subject = {variable->name, false, variable->start, 0, variable->end - variable->start};
        mapping = new_mapping(call, subject, variable->start, false);
        add_mapping(call, mapping, tick(), false);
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
        on_running_devices("deallocate", variable, unmap_allocatable);
        free(variable);
    }
}

static void serve___gangway_allocated(gw_word address, gw_word bytes, const char *name, gw_word name_length)
{
    struct allocatable variable = {(uintptr_t)address, (uintptr_t)address + (uintptr_t)bytes, NULL};
    if (!address || bytes <= 0)
        return;
    drop_allocatables(variable.start, variable.end);
    pthread_mutex_lock(&declarations_lock);
    variable.name = keep_name(name, (size_t)name_length);
    table_insert(&allocatables, variable.start, memcpy(resize(NULL, 1, sizeof variable), &variable, sizeof variable));
    pthread_mutex_unlock(&declarations_lock);
    on_running_devices("allocate", &variable, map_allocatable);
}

static void serve___gangway_freeing(gw_word address)
{
    drop_allocatables((uintptr_t)address, (uintptr_t)address + 1);
}
