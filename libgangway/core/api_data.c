/* The API routines that act as data directives do, and those that ask about present data. */

static void need_pointer(const struct call *call, const void *pointer, const char *what)
{
    if (!pointer)
        fail(call, acc_error_invalid_null_pointer, "%s is a null pointer", what);
}

/* One clause of one directive, as an API routine spells it. */
struct request {
    const char *routine;
    int action;
    bool finalize;
};

static void carry_out(struct region *region, const struct piece *piece, acc_event_t kind)
{
    if (kind == acc_ev_enter_data_start) {
        enter_region(region);
    } else if (kind == acc_ev_update_start) {
        update_region(region, false);
    } else {
        /* Deleting absent data is harmless, but copying it out would silently lose results. */
        const struct section *section = &piece->section;
        if (piece->action == GW_COPYOUT && !is_empty(section) &&
            !find_overlapping(region->call.device, section->start, section->end))
            fail_absent(&region->call, piece->item->name, section->start, section->end);
        leave_dynamic(region);
    }
}

/* `host` is the data, or the pointer to attach or detach. On entering data, returns its device
 * address. */
static void *act_on(struct request request, void *host, size_t bytes, int async)
{
    struct call call = open_routine(request.routine, async);
    int action = request.action;
    bool is_cell = only_names_cell(action);
    if (is_cell || bytes > 0)
        need_pointer(&call, host, is_cell ? "the pointer's address" : "the host address");

    bool enters = action == GW_COPYIN || action == GW_CREATE || action == GW_ATTACH;
    bool updates = action == GW_UPDATE_SELF || action == GW_UPDATE_DEVICE;
    acc_event_t kind = enters    ? acc_ev_enter_data_start
                       : updates ? acc_ev_update_start
                                 : acc_ev_exit_data_start;
    struct event event;
    begin_event(&event, &call, kind, false);
    void *address = host;
    if (!shares_memory(&call)) {
        gw_item item = {.name = request.routine, .action = action, .parent = GW_ABSENT};
        gw_word words[GW_DIMS] = {[GW_SIZE] = (gw_word)bytes};
        words[is_cell ? GW_CELL : GW_BASE] = (gw_word)host;
        struct region region = make_region(&call, &item, 1, words);
        region.dynamic = true;
        region.finalize = request.finalize;
        pthread_mutex_lock(&call.device->lock);
        carry_out(&region, region.pieces, kind);
        const struct mapping *mapping = enters ? region.pieces->mapping : NULL;
        address = mapping ? (void *)device_address(mapping, (uintptr_t)host) : NULL;
        pthread_mutex_unlock(&call.device->lock);
        free(region.pieces);
    }
    end_event(&event);
    return address;
}

static void *serve_acc_copyin(void *host, size_t bytes)
{
    return act_on((struct request){"acc_copyin", GW_COPYIN, false}, host, bytes, acc_async_sync);
}

static void *serve_acc_create(void *host, size_t bytes)
{
    return act_on((struct request){"acc_create", GW_CREATE, false}, host, bytes, acc_async_sync);
}

#define ASYNC_DATA_ROUTINE(name, action, finalize)                                                 \
    static void serve_##name##_async(void *host, size_t bytes, int async)                          \
    {                                                                                              \
        act_on((struct request){#name "_async", action, finalize}, host, bytes, async);            \
    }

#define DATA_ROUTINES(name, action, finalize)                                                      \
    ASYNC_DATA_ROUTINE(name, action, finalize)                                                     \
    static void serve_##name(void *host, size_t bytes)                                             \
    {                                                                                              \
        act_on((struct request){#name, action, finalize}, host, bytes, acc_async_sync);            \
    }

#define POINTER_ROUTINES(name, action, finalize)                                                   \
    static void serve_##name##_async(void **cell, int async)                                       \
    {                                                                                              \
        act_on((struct request){#name "_async", action, finalize}, cell, 0, async);                \
    }                                                                                              \
    static void serve_##name(void **cell)                                                          \
    {                                                                                              \
        act_on((struct request){#name, action, finalize}, cell, 0, acc_async_sync);                \
    }

ASYNC_DATA_ROUTINE(acc_copyin, GW_COPYIN, false)
ASYNC_DATA_ROUTINE(acc_create, GW_CREATE, false)
DATA_ROUTINES(acc_copyout, GW_COPYOUT, false)
DATA_ROUTINES(acc_copyout_finalize, GW_COPYOUT, true)
DATA_ROUTINES(acc_delete, GW_DELETE, false)
DATA_ROUTINES(acc_delete_finalize, GW_DELETE, true)
DATA_ROUTINES(acc_update_device, GW_UPDATE_DEVICE, false)
DATA_ROUTINES(acc_update_self, GW_UPDATE_SELF, false)
POINTER_ROUTINES(acc_attach, GW_ATTACH, false)
POINTER_ROUTINES(acc_detach, GW_DETACH, false)
POINTER_ROUTINES(acc_detach_finalize, GW_DETACH, true)

static void serve_acc_map_data(void *host, void *address, size_t bytes)
{
    struct call call = open_routine("acc_map_data", acc_async_sync);
    need_pointer(&call, host, "the host address");
    need_pointer(&call, address, "the device address");
    if (bytes == 0)
        fail(&call, acc_error_invalid_argument, "the size is 0");
    if (shares_memory(&call))
        return;

    struct device *device = call.device;
    struct section data = make_section(&call, NULL, (uintptr_t)host, bytes, 0, NULL);
    struct section memory = make_section(&call, NULL, (uintptr_t)address, bytes, 0, NULL);
    pthread_mutex_lock(&device->lock);
    const struct mapping *other = find_overlapping(device, data.start, data.end);
    if (other)
        fail(&call, acc_error_present, "the data (%s) is already present on %s\n  it overlaps %s",
             say_range(data.start, data.end).text, say_device(device).text, say_mapping(other).text);
    other = table_floor(&device->by_device, memory.end - 1);
    if (other && device_address(other, other->end) > memory.start)
        fail(&call, acc_error_present, "the device memory (%s) already holds %s",
             say_range(memory.start, memory.end).text, say_mapping(other).text);

    struct subject subject = {call.routine, false, data.start, memory.start, bytes};
    struct mapping *mapping = new_mapping(&call, subject, data.start, false);
    mapping->dynamic = 1;
    add_mapping(&call, mapping, tick(), false);
    pthread_mutex_unlock(&device->lock);
}

static void serve_acc_unmap_data(void *host)
{
    struct call call = open_routine("acc_unmap_data", acc_async_sync);
    need_pointer(&call, host, "the host address");
    if (shares_memory(&call))
        return;

    pthread_mutex_lock(&call.device->lock);
    struct mapping *mapping = find_containing(call.device, (uintptr_t)host);
    if (!mapping)
        fail_absent(&call, NULL, (uintptr_t)host, (uintptr_t)host);
    if (mapping->block || mapping->start != (uintptr_t)host)
        fail(&call, acc_error_invalid_argument, "%p was not given to acc_map_data\n  it lies in %s",
             host, say_mapping(mapping).text);
    if (mapping->structured > 0)
        fail(&call, acc_error_present, "a data region that has not ended still holds %s",
             say_mapping(mapping).text);
    remove_mapping(&call, mapping, false);
    pthread_mutex_unlock(&call.device->lock);
}

/* Null unless all the bytes are present. It does not wait for another thread's transfer. */
static void *present_address(struct device *device, void *host, size_t bytes)
{
    if (device->driver->shares_memory)
        return host;
    ask_after_stand_in(device, (uintptr_t)host);
    pthread_mutex_lock(&device->table_lock);
    const struct mapping *mapping = find_present(device, (uintptr_t)host, bytes);
    void *address = mapping ? (void *)device_address(mapping, (uintptr_t)host) : NULL;
    pthread_mutex_unlock(&device->table_lock);
    return address;
}

static int serve_acc_is_present(void *host, size_t bytes)
{
    struct call call = open_routine("acc_is_present", acc_async_sync);
    return shares_memory(&call) || present_address(call.device, host, bytes);
}

static void *serve_acc_deviceptr(void *host)
{
    struct call call = open_routine("acc_deviceptr", acc_async_sync);
    show_current_device();
    return present_address(call.device, host, 0);
}

static void *serve_acc_hostptr(void *address)
{
    struct call call = open_routine("acc_hostptr", acc_async_sync);
    if (shares_memory(&call))
        return address;
    pthread_mutex_lock(&call.device->table_lock);
    const struct mapping *mapping = find_by_device(call.device, (uintptr_t)address);
    void *host = mapping ? (void *)host_address(mapping, (uintptr_t)address) : NULL;
    pthread_mutex_unlock(&call.device->table_lock);
    return host;
}
