/* Pointer variables that are not on the device, but that a kernel reaches in place. Each gets a temporary
 * there, which holds the translated value. The caller holds the device's lock. */

struct pointer_cell {
    struct mapping *temporary;
    int target; /* a piece, or GW_ABSENT */
    uintptr_t initial;
    bool may_change, is_assigned;
    uintptr_t result; /* the host's new value, if it is assigned */
};

struct pointer_cells {
    struct pointer_cell *list;
    int count;
    bool may_change; /* any of them */
};

static uintptr_t piece_address(const struct piece *piece)
{
    return device_address(piece->mapping, piece->base);
}

static struct pointer_cell *find_cell(const struct pointer_cells *cells, uintptr_t variable)
{
    for (int i = 0; i < cells->count; i++)
        if (cells->list[i].temporary->start == variable)
            return &cells->list[i];
    return NULL;
}

static struct pointer_cell *add_cell(const struct region *region, struct pointer_cells *cells, uintptr_t variable, int target)
{
    const char *name = target != GW_ABSENT ? region->pieces[target].item->name : "a pointer";
    struct subject subject = {name, true, variable, 0, sizeof(void *)};
    cells->list = resize(cells->list, cells->count + 1, sizeof *cells->list);
    cells->list[cells->count] = (struct pointer_cell){
        .temporary = new_mapping(&region->call, subject, variable, true), .target = target};
    return &cells->list[cells->count++];
}

static void fill_cell(const struct region *region, struct pointer_cell *cell)
{
    uintptr_t variable = cell->temporary->start;
    cell->initial = cell->target != GW_ABSENT ? piece_address(&region->pieces[cell->target]) : read_pointer(variable);
    write_device_pointer(&region->call, cell->temporary, variable, cell->initial);
}

/* A routine in another file finds its globals in the present table, so their temporaries are listed there. This
 * comes before the region's data is mapped, and the next after. */
static void list_global_cells(struct region *region, struct pointer_cells *cells)
{
    FOR_EACH_PIECE(piece, region) {
        if (!piece->is_callees || !piece->cell)
            continue;
        struct pointer_cell *cell = find_cell(cells, piece->cell);
        if (!cell && find_containing(region->call.device, piece->cell))
            continue;
        if (!cell) {
            cell = add_cell(region, cells, piece->cell, (int)(piece - region->pieces));
            cell->temporary->is_cell = true;
            cell->temporary->structured = 1;
            add_mapping(&region->call, cell->temporary, tick(), true);
        }
        cell->may_change |= piece->is_changed;
        cells->may_change |= piece->is_changed;
        region->keeps_lock = true;
    }
}

static void fill_listed_cells(const struct region *region, struct pointer_cells *cells)
{
    for (int i = 0; i < cells->count; i++)
        fill_cell(region, &cells->list[i]);
}

/* Gives the argument for a GW_POINTER_CELL. */
static uintptr_t pass_pointer_cell(const struct region *region, struct pointer_cells *cells, const gw_param *param,
                                   uintptr_t variable)
{
    struct pointer_cell *cell = find_cell(cells, variable);
    struct mapping *mapping = find_holding(region->call.device, variable, sizeof(void *));
    if (!cell && mapping && !mapping->unsure) {
        mapping->queues |= only_queue(region->call.queue);
        return device_address(mapping, variable);
    }
    if (!cell) {
        cell = add_cell(region, cells, variable, param->item);
        fill_cell(region, cell);
    }
    cell->may_change = true;
    cells->may_change = true;
    return cell->temporary->address;
}

/* An address that stands for no host data, such as acc_malloc's, stays as it is. */
static uintptr_t translate_back(const struct region *region, uintptr_t address)
{
    FOR_EACH_PIECE(piece, region)
        if (piece->mapping && piece_address(piece) == address)
            return piece->base;
    const struct mapping *mapping = find_by_device(region->call.device, address);
    if (!mapping)
        mapping = find_by_device(region->call.device, address - 1);
    return mapping ? host_address(mapping, address) : address;
}

/* Translates what the kernel has assigned, while its data is still where it saw it. */
static void return_pointer_cells(const struct region *region, struct pointer_cells *cells)
{
    struct device *device = region->call.device;
    for (int i = 0; i < cells->count; i++) {
        struct pointer_cell *cell = &cells->list[i];
        uintptr_t pointer = cell->initial;
        if (cell->may_change)
            device->driver->copy(device, SYNCHRONOUS, DOWNLOAD, (uintptr_t)&pointer, cell->temporary->address, sizeof pointer);
        cell->is_assigned = pointer != cell->initial;
        cell->result = cell->is_assigned ? translate_back(region, pointer) : 0;
    }
}

/* Stores the results, once the region's data has gone back. */
static void drop_pointer_cells(const struct region *region, struct pointer_cells *cells)
{
    for (int i = 0; i < cells->count; i++) {
        struct pointer_cell *cell = &cells->list[i];
        if (cell->is_assigned)
            memcpy((void *)cell->temporary->start, &cell->result, sizeof cell->result);
        if (cell->temporary->is_cell)
            remove_mapping(&region->call, cell->temporary, true);
        else
            drop_temporary(&region->call, cell->temporary);
    }
    free(cells->list);
}
