/* Fortran's hidden temporaries. A section with gaps that goes to an explicit-shape dummy, or the result of an
 * array function, lies in a temporary at an address that no clause has seen. Generated code tells us what such a
 * stand-in stands for. When a directive names it, it gets a mirror: a device copy made from the original's, which
 * goes back there when the call returns. */

enum { FORTRAN_RANK_LIMIT = 15 };

/* A Fortran array as runs of bytes, in the order of its elements. */
struct layout {
    uintptr_t first, start, end;
    size_t run_bytes, runs;
    int rank;
    gw_word extents[FORTRAN_RANK_LIMIT], strides[FORTRAN_RANK_LIMIT];
};

struct stand_in {
    struct layout original;
    uintptr_t start, end; /* equal while there is no temporary */
    const char *name, *place;
    bool is_result;
    bool written;      /* the callee may change it */
    bool mapped_apart; /* a clause has given a result a device copy that was no mirror */
    struct stand_in *outer;
};

/* Those of the calls that this thread is in, innermost first. */
static _Thread_local struct stand_in *stand_ins;

static struct layout read_layout(const gw_word *words)
{
    struct layout layout = {.first = (uintptr_t)words[GW_ARRAY_ADDRESS], .run_bytes = (size_t)words[GW_ARRAY_BYTES]};
    layout.runs = layout.first != 0;
    layout.start = layout.first;
    layout.end = layout.first + layout.run_bytes;
    int rank = (int)words[GW_ARRAY_RANK];
    for (int d = 0; d < rank; d++) {
        gw_word extent = words[GW_ARRAY_EXTENTS + d], stride = words[GW_ARRAY_EXTENTS + rank + d];
        gw_word reach = (extent - 1) * stride;
        *(reach < 0 ? &layout.start : &layout.end) += (uintptr_t)reach;
        if (layout.rank == 0 && stride == (gw_word)layout.run_bytes) {
            layout.run_bytes *= (size_t)extent;
        } else if (extent != 1) {
            layout.runs *= (size_t)extent;
            layout.extents[layout.rank] = extent;
            layout.strides[layout.rank++] = stride;
        }
    }
    return layout;
}

static size_t packed_bytes(const struct layout *layout)
{
    return layout->runs * layout->run_bytes;
}

static uintptr_t locate_run(const struct layout *layout, size_t run)
{
    uintptr_t address = layout->first;
    for (int d = 0; d < layout->rank; d++) {
        address += run % (size_t)layout->extents[d] * (uintptr_t)layout->strides[d];
        run /= (size_t)layout->extents[d];
    }
    return address;
}

enum packing { PACK, UNPACK };

/* Moves the runs to or from `packed`, in host memory. They lie `shift` bytes from where the layout says. Unpacking
 * stores only what differs, since a callee that was given no intent may have been handed a constant. */
static void pack_runs(const struct layout *layout, uintptr_t shift, uintptr_t packed, enum packing packing)
{
    size_t row_length = layout->rank ? (size_t)layout->extents[0] : 1, bytes = layout->run_bytes;
    size_t stride = (size_t)layout->strides[0];
    for (size_t run = 0; run < layout->runs; run += row_length, packed += row_length * bytes) {
        uintptr_t row = locate_run(layout, run) + shift;
        if (packing == PACK) {
            move_rows(packed, bytes, row, (struct rows){row_length, bytes, stride});
            continue;
        }
        for (size_t i = 0; i < row_length; i++)
            if (memcmp((void *)(row + i * stride), (void *)(packed + i * bytes), bytes) != 0)
                memcpy((void *)(row + i * stride), (void *)(packed + i * bytes), bytes);
    }
}

/* Copies between the present parts of [start, end) and `other`, which stands for `start`: a host address for an
 * UPLOAD, and otherwise a device address. Here and below, the caller holds the device's lock. */
static void copy_present_parts(const struct call *call, uintptr_t start, uintptr_t end, uintptr_t other,
                               enum direction direction, enum packing packing)
{
    struct device *device = call->device;
    for (struct mapping *mapping; (mapping = find_overlapping(device, start, end));) {
        uintptr_t from = start > mapping->start ? start : mapping->start;
        uintptr_t to = end < mapping->end ? end : mapping->end;
        uintptr_t own = device_address(mapping, from);
        other += from - start;
        await_users(call, mapping);
        if (packing == PACK)
            device->driver->copy(device, SYNCHRONOUS, direction, other, own, to - from);
        else
            device->driver->copy(device, SYNCHRONOUS, direction, own, other, to - from);
        other += to - from;
        start = to;
    }
}

/* Like pack_runs, between the original's device copy and a mirror. Many short runs go through the host. */
static void pack_on_device(const struct call *call, const struct layout *layout, const struct mapping *mirror,
                           enum packing packing)
{
    struct device *device = call->device;
    size_t span = layout->end - layout->start, bytes = packed_bytes(layout);
    struct mapping *whole = find_holding(device, layout->start, span);
    if (!whole || layout->runs < FEWEST_RELAYED_RUNS || span / layout->runs >= BYTES_PER_CALL / 2) {
        for (size_t run = 0; run < layout->runs; run++) {
            uintptr_t start = locate_run(layout, run), packed = mirror->address + run * layout->run_bytes;
            copy_present_parts(call, start, start + layout->run_bytes, packed, DEVICE_TO_DEVICE, packing);
        }
        return;
    }
    uintptr_t spread = (uintptr_t)resize(NULL, span + bytes, 1), packed = spread + span;
    uintptr_t address = device_address(whole, layout->start);
    await_users(call, whole);
    device->driver->copy(device, SYNCHRONOUS, DOWNLOAD, spread, address, span);
    if (packing == UNPACK)
        device->driver->copy(device, SYNCHRONOUS, DOWNLOAD, packed, mirror->address, bytes);
    pack_runs(layout, spread - layout->start, packed, packing);
    if (packing == UNPACK)
        device->driver->copy(device, SYNCHRONOUS, UPLOAD, address, spread, span);
    else
        device->driver->copy(device, SYNCHRONOUS, UPLOAD, mirror->address, packed, bytes);
    free((void *)spread);
}

static bool is_any_run_present(const struct device *device, const struct layout *layout)
{
    if (!find_overlapping(device, layout->start, layout->end))
        return false;
    for (size_t run = 0; run < layout->runs; run++) {
        uintptr_t start = locate_run(layout, run);
        struct section section = flat_section(start, start + layout->run_bytes);
        if (!is_void(present_in(device, &section)))
            return true;
    }
    return false;
}

static struct stand_in *stand_in_at(struct stand_in *first, uintptr_t host)
{
    while (first && !(first->start <= host && host < first->end))
        first = first->outer;
    return first;
}

/* Gives a stand-in its mirror if its original, which may be a stand-in too, is present. Returns whether it has one. */
static bool need_mirror(struct device *device, const struct stand_in *stand_in)
{
    const struct mapping *existing = find_overlapping(device, stand_in->start, stand_in->end);
    if (existing)
        return existing->mirror;
    const struct stand_in *outer = stand_in_at(stand_in->outer, stand_in->original.first);
    if (outer)
        need_mirror(device, outer);
    if (!is_any_run_present(device, &stand_in->original))
        return false;

    struct call call = routine_call(stand_in->place);
    call.device = device;
    struct subject subject = {stand_in->name, true, stand_in->start, 0, stand_in->end - stand_in->start};
    struct mapping *mirror = new_mapping(&call, subject, stand_in->start, true);
    mirror->structured = 1;
    mirror->mirror = true;
    add_mapping(&call, mirror, tick(), true);
    pack_on_device(&call, &stand_in->original, mirror, PACK);
    return true;
}

/* For the routines that only ask. The caller holds no lock. */
static void ask_after_stand_in(struct device *device, uintptr_t host)
{
    const struct stand_in *stand_in = stand_in_at(stand_ins, host);
    if (!stand_in || stand_in->is_result)
        return;
    pthread_mutex_lock(&device->lock);
    need_mirror(device, stand_in);
    pthread_mutex_unlock(&device->lock);
}

static void meet_stand_in(const struct call *call, struct piece *piece, struct stand_in *stand_in)
{
    /* A result is a variable of its own, and the function may count on its clauses to bring it to the host. */
    if (stand_in->is_result && creates(piece->action)) {
        stand_in->mapped_apart = true;
        return;
    }
    if (!need_mirror(call->device, stand_in))
        return;
    bool exits = call->site ? call->site->directive == GW_EXIT_DATA
                            : piece->action == GW_COPYOUT || piece->action == GW_DELETE;
    if (exits && find_containing(call->device, stand_in->start)->dynamic == 0)
        fail(call, acc_error_invalid_data_section,
             "%s is a temporary that stands for '%s' at %s, so its lifetime on %s cannot end here\n"
             "  pass a contiguous array, or move this to the caller",
             say_variable(call, piece->item->name).text, stand_in->name, stand_in->place,
             say_device(call->device).text);
    /* With other compilers the temporary is absent, so a program may expect the values on the host too. */
    if (copies_out(piece->action) && !exits)
        piece->flags |= GW_ALWAYS_OUT;
}

static void meet_stand_ins(struct region *region)
{
    if (!stand_ins)
        return;
    pthread_mutex_lock(&region->call.device->lock);
    FOR_EACH_PIECE(piece, region) {
        struct stand_in *stand_in = stand_in_at(stand_ins, piece->base);
        if (stand_in && piece->action != GW_FIRSTPRIVATE)
            meet_stand_in(&region->call, piece, stand_in);
    }
    pthread_mutex_unlock(&region->call.device->lock);
}

/* The function has put its result on the device to stay, so that is the variable's device copy from now on. */
static bool adopts_result(const struct call *call, const struct stand_in *stand_in, struct mapping *mapping)
{
    const struct layout *original = &stand_in->original;
    bool fills_it = mapping->start == stand_in->start && mapping->end == stand_in->end;
    if (!stand_in->is_result || !fills_it || mapping->structured > mapping->mirror)
        return false;
    if (is_any_run_present(call->device, original)) {
        mapping->mirror = true;
        mapping->dynamic = 0;
    } else if (original->runs == 1) {
        move_mapping(call, mapping, original->start, original->end);
        return true;
    }
    return false;
}

static void settle_stand_in(const struct call *call, const struct stand_in *stand_in)
{
    const struct layout *original = &stand_in->original;
    struct mapping *mapping = find_overlapping(call->device, stand_in->start, stand_in->end);
    if (!mapping) {
        for (size_t run = 0; stand_in->mapped_apart && run < original->runs; run++) {
            uintptr_t start = locate_run(original, run);
            copy_present_parts(call, start, start + original->run_bytes, start, UPLOAD, UNPACK);
        }
        return;
    }
    if (adopts_result(call, stand_in, mapping))
        return;
    if (!mapping->mirror || mapping->dynamic > 0)
        fail(call, acc_error_invalid_data_section,
             "'%s' is not contiguous, so the call works on a temporary, which it has left on %s as %s\n"
             "  pass a contiguous array, or put '%s' on the device before the call",
             stand_in->name, say_device(call->device).text, say_mapping(mapping).text, stand_in->name);
    await_users(call, mapping);
    if (stand_in->written)
        pack_on_device(call, original, mapping, UNPACK);
    remove_mapping(call, mapping, true);
}

static void settle_on_devices(const struct stand_in *stand_in)
{
    if (stand_in->start == stand_in->end || !process.ready)
        return;
    struct call call = routine_call(stand_in->place);
    FOR_EACH_DEVICE(device) {
        if (device->driver->shares_memory || !device->running)
            continue;
        call.device = device;
        pthread_mutex_lock(&device->lock);
        settle_stand_in(&call, stand_in);
        pthread_mutex_unlock(&device->lock);
    }
}

static struct stand_in *push_stand_in(const gw_word *array, const char *name, const char *place)
{
    struct stand_in *stand_in = resize(NULL, 1, sizeof *stand_in);
    *stand_in = (struct stand_in){.original = read_layout(array), .name = name, .place = place, .outer = stand_ins};
    stand_ins = stand_in;
    return stand_in;
}

static void pop_stand_in(void)
{
    struct stand_in *stand_in = stand_ins;
    stand_ins = stand_in->outer;
    free(stand_in);
}

static gw_word serve___gangway_may_be_apart(void)
{
    return !thread.device || !thread.device->driver->shares_memory;
}

static gw_word serve___gangway_lend(const gw_word *array, gw_word written, const char *name, const char *place)
{
    struct stand_in *stand_in = push_stand_in(array, name, place);
    const struct layout *original = &stand_in->original;
    if (original->runs == 1 || packed_bytes(original) == 0)
        return (gw_word)original->first;
    stand_in->written = written;
    stand_in->start = (uintptr_t)resize(NULL, packed_bytes(original), 1);
    stand_in->end = stand_in->start + packed_bytes(original);
    pack_runs(original, 0, stand_in->start, PACK);
    return (gw_word)stand_in->start;
}

static void serve___gangway_take_back(void)
{
    settle_on_devices(stand_ins);
    if (stand_ins->written)
        pack_runs(&stand_ins->original, 0, stand_ins->start, UNPACK);
    free((void *)stand_ins->start);
    pop_stand_in();
}

/* Until the function has started, the stand-in's name is the function's, or "" for any. */
static void serve___gangway_expect_result(const gw_word *array, const char *function, const char *place)
{
    push_stand_in(array, function, place)->is_result = true;
}

static void serve___gangway_result_is(gw_word address, gw_word bytes, const char *function)
{
    struct stand_in *expected = stand_ins;
    while (expected && !expected->is_result) /* its arguments */
        expected = expected->outer;
    if (!expected || expected->written || (*expected->name && strcmp(expected->name, function) != 0))
        return;
    expected->written = true;
    expected->name = function;
    if ((uintptr_t)address == expected->original.first)
        return;
    expected->start = (uintptr_t)address;
    expected->end = (uintptr_t)(address + bytes);
    if ((size_t)bytes != packed_bytes(&expected->original)) /* the assignment will allocate */
        expected->original = (struct layout){0};
}

static void serve___gangway_result_assigned(const gw_word *array)
{
    stand_ins->original = read_layout(array);
    bool taken_over = stand_ins->original.first == stand_ins->start; /* as an allocatable variable's new storage */
    if (!taken_over && packed_bytes(&stand_ins->original) == stand_ins->end - stand_ins->start)
        settle_on_devices(stand_ins);
    pop_stand_in();
}
