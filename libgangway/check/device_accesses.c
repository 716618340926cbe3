/* Each access to device memory, against what its cells remember. */

static inline bool is_calm(stamp moment)
{
    return moment < now.calm || moment >= now.iteration;
}

static void find_overlap(gw_place *place, uintptr_t address, size_t bytes, bool writes, stamp moment, gw_place *other, bool other_writes)
{
    if (place->flags & other->flags & GW_ATOMIC)
        return;
    /* With no read between them, the stores to a scalar in a register are only a last value. */
    bool shared = !((place->flags | other->flags) & GW_UNSHARED) && !(writes && other_writes && (place->flags & GW_CACHED));
    const struct level *level = rival_level(moment);
    const struct phase *phase = level ? NULL : rival_phase(moment);
    const struct lane *lane = level || phase ? NULL : rival_lane(moment);
    if (level && shared) /* so that what the compiler forgave in this loop is not said too */
        level->loop->reported |= place->reported & 1u << RACE;
    if (!(lane || ((level || phase) && shared)) || !find(level ? RACE : phase ? NO_BARRIER : NO_WAIT, place, address, bytes, writes))
        return;
    finding.other = other;
    finding.other_writes = other_writes;
    finding.loop = level ? level->loop : NULL;
    finding.other_loop = phase ? phase->loop : NULL;
    finding.lane = lane;
}

/* A cell keeps one read: an earlier one while that could still overlap a write, and otherwise the last. */
static inline void note_read(struct cell *cell, const gw_place *place)
{
    stamp moment = cell->read;
    if (moment >= now.calm && (moment >= now.iteration || rival_level(moment) || rival_lane(moment)))
        return;
    cell->read = now.stamp;
    cell->reader = place->id;
}

static void order_read(struct cell *cell, gw_place *place, uintptr_t address, size_t bytes)
{
    if (!is_calm(cell->written))
        find_overlap(place, address, bytes, false, cell->written, places[cell->writer], true);
    note_read(cell, place);
}

static void order_write(struct cell *cell, gw_place *place, uintptr_t address, size_t bytes)
{
    if (!is_calm(cell->written))
        find_overlap(place, address, bytes, true, cell->written, places[cell->writer], true);
    if (!is_calm(cell->read))
        find_overlap(place, address, bytes, true, cell->read, places[cell->reader], false);
    cell->written = now.stamp;
    cell->writer = place->id;
}

static void make_device_newer(struct shadow *shadow, struct cell *cell, uintptr_t address, size_t bytes)
{
    if (cell->state == DEVICE_NEWER || cell->state == ATTACHED)
        return;
    const struct view *view = mirror_at(shadow, address);
    cell->state = view ? DEVICE_NEWER : SAME;
    if (view)
        cell->print = fingerprint(host_of(view, address), bytes);
}

static void find_staleness(struct shadow *shadow, const struct cell *cell, gw_place *place, uintptr_t address, size_t bytes)
{
    struct view *view = was_reported(place, STALE_ON_DEVICE) ? NULL : mirror_at(shadow, address);
    bool reverted = cell->state == REVERTED;
    if (view && reverted != differ(address, host_of(view, address), bytes) && is_untouched(view, address) &&
        find(STALE_ON_DEVICE, place, address, bytes, false)) {
        finding.other = places[cell->writer];
        finding.reverted = reverted;
    }
}

static void read_cells(struct shadow *shadow, gw_place *place, uintptr_t address, size_t bytes)
{
    bool unwritten = true;
    FOR_EACH_CELL(shadow, address, bytes) {
        unwritten &= cell->state == UNWRITTEN;
        if (cell->state == HOST_NEWER || cell->state == REVERTED)
            find_staleness(shadow, cell, place, at, unit);
        if (cell->state != ATTACHED)
            order_read(cell, place, at, unit);
    }
    if (unwritten && !(place->flags & GW_AGGREGATE) && is_poison(address, bytes))
        find(UNINITIALIZED, place, address, bytes, false);
}

static void write_cells(struct shadow *shadow, gw_place *place, uintptr_t address, size_t bytes)
{
    FOR_EACH_CELL(shadow, address, bytes) {
        if (cell->state != ATTACHED)
            order_write(cell, place, at, unit);
        make_device_newer(shadow, cell, at, unit);
    }
}

/* Memory of a kernel's own that is not on its stack. */
struct own_memory {
    uintptr_t start, end;
};
static struct table own_memory;
static bool owns_unknown_memory;

EXPORTED void __gangway_check_own(const void *address, gw_word bytes)
{
    uintptr_t start = (uintptr_t)address;
    lock_checker();
    struct own_memory *known = table_floor(&own_memory, start);
    if (bytes < 0) {
        owns_unknown_memory = true;
    } else if (!known || known->start != start) {
        known = resize(NULL, 1, sizeof *known);
        *known = (struct own_memory){start, start + (size_t)bytes};
        table_insert(&own_memory, start, known);
    }
    unlock_checker();
}

EXPORTED void *__gangway_check_allocate(const gw_context *context, gw_word bytes)
{
    void *memory = __gangway_allocate(context, bytes);
    __gangway_check_own(memory, bytes);
    return memory;
}

EXPORTED void GW_CHECK_FORMAT(void) {}

EXPORTED void __gangway_check_release(void *memory)
{
    lock_checker();
    struct own_memory *known = table_floor(&own_memory, (uintptr_t)memory);
    if (known && known->start == (uintptr_t)memory) {
        table_remove(&own_memory, known->start);
        free(known);
    }
    unlock_checker();
    __gangway_release(memory);
}

struct segment_search {
    uintptr_t address, start, end;
    bool constant;
};

static int find_segment(struct dl_phdr_info *module, size_t size, void *argument)
{
    (void)size;
    struct segment_search *search = argument;
    for (const ElfW(Phdr) *header = module->dlpi_phdr; header < module->dlpi_phdr + module->dlpi_phnum; header++) {
        uintptr_t start = module->dlpi_addr + header->p_vaddr;
        bool constant = header->p_type == PT_GNU_RELRO || (header->p_type == PT_LOAD && !(header->p_flags & PF_W));
        if (constant && search->address - start < header->p_memsz) {
            *search = (struct segment_search){search->address, start, start + header->p_memsz, true};
            return 1;
        }
    }
    return 0;
}

/* Strings and constants are on every device. */
static bool is_constant(uintptr_t address)
{
    static struct segment_search last;
    if (address - last.start < last.end - last.start)
        return true;
    struct segment_search search = {.address = address};
    dl_iterate_phdr(find_segment, &search);
    last = search.constant ? search : last;
    return search.constant;
}

static bool is_kernels_own(uintptr_t address)
{
    if ((uintptr_t)&address < address && address < now.frame)
        return true;
    const struct own_memory *own = table_floor(&own_memory, address);
    return (own && address < own->end) || owns_unknown_memory || is_constant(address);
}

/* Returns whether there is a finding. */
__attribute__((noinline)) static int access_device(gw_place *place, uintptr_t address, size_t bytes, bool writes)
{
    found = false;
    if (bytes == 0)
        return false;
    if (!is_on_device(address) && access_private(place, address, bytes, writes))
        return found;
    if (!is_on_device(address))
        return now.launch && !(place->flags & GW_BY_NAME) && !was_reported(place, HOST_POINTER) && !is_kernels_own(address) &&
               find(HOST_POINTER, place, address, bytes, writes);
    struct shadow *shadow = shadow_near(address);
    if (!holds(shadow, address, bytes))
        return find(OUTSIDE, place, holds(shadow, address, 1) ? shadow->start + shadow->bytes : address, bytes, writes);
    (writes ? write_cells : read_cells)(shadow, numbered(place), address, bytes);
    place->recent = (__typeof__(place->recent)){
        cells_epoch, shadow->start, shadow->bytes >> shadow->shift, 1 << shadow->shift, shadow->cells, shadow->shift};
    return found;
}

/* Finds the cell of an access that is exactly one of the block that its place reached last. */
static inline bool is_one_cell(const gw_place *place, uintptr_t address, gw_word bytes, struct cell **cell)
{
    int shift = place->recent.shift;
    size_t offset = address - place->recent.start;
    size_t index = offset >> shift | offset << (-shift & 63); /* huge, if the access is out of step with the cells */
    if (index >= place->recent.count || bytes != place->recent.cell_bytes || place->recent.epoch != cells_epoch)
        return false;
    *cell = (struct cell *)place->recent.cells + index;
    return true;
}

/* Apart, so that the commonest reads need no stack frame. */
__attribute__((noinline)) static int note_repeated_read(struct cell *cell, const gw_place *place)
{
    note_read(cell, place);
    return false;
}

EXPORTED int __gangway_check_read(gw_place *place, const void *address, gw_word bytes)
{
    struct cell *cell;
    if (!is_one_cell(place, (uintptr_t)address, bytes, &cell) || cell->state > DEVICE_NEWER || !is_calm(cell->written))
        return access_device(place, (uintptr_t)address, (size_t)bytes, false);
    if (cell->read >= now.calm)
        return rival_level(cell->read) ? false : note_repeated_read(cell, place);
    note_read(cell, place);
    return false;
}

EXPORTED int __gangway_check_write(gw_place *place, const void *address, gw_word bytes)
{
    struct cell *cell;
    if (!is_one_cell(place, (uintptr_t)address, bytes, &cell) || !is_calm(cell->written) || !is_calm(cell->read) ||
        (cell->state != DEVICE_NEWER && (cell->state > UNWRITTEN || shadow_near((uintptr_t)address)->view)))
        return access_device(place, (uintptr_t)address, (size_t)bytes, true);
    if (cell->state == UNWRITTEN)
        cell->state = SAME;
    cell->written = now.stamp;
    cell->writer = place->id;
    return false;
}
