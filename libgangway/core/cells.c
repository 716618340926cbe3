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

/* The address that a kernel gets for a piece. A pointer that asks for no data may still lead into some that the
 * same directive has mapped since. */
static uintptr_t kernel_address(const struct region *region, const struct piece *piece)
{
    if (!piece->mapping && is_implicit(piece) && piece->action == GW_NO_CREATE && (piece->flags & GW_POINTEE))
        return device_address(find_containing(region->call.device, piece->base), piece->base);
    return piece_address(piece);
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
    cell->initial = cell->target != GW_ABSENT ? kernel_address(region, &region->pieces[cell->target])
                                              : read_pointer(variable);
    if (cell->temporary->is_on_loan)
        cell->initial = read_pointer(variable); /* a constant, whose target is at the host's address too */
    else
        write_device_pointer(&region->call, cell->temporary, variable, cell->initial);
}

/* Lists a variable's temporary in the present table, unless the variable is there itself. */
static void list_cell(struct region *region, struct pointer_cells *cells, uintptr_t variable, int target, bool may_change)
{
    struct pointer_cell *cell = find_cell(cells, variable);
    if (!cell && find_containing(region->call.device, variable))
        return;
    if (!cell) {
        cell = add_cell(region, cells, variable, target);
        cell->temporary->is_cell = true;
        cell->temporary->structured = 1;
        add_mapping(&region->call, cell->temporary, tick(), true);
    }
    cell->may_change |= may_change;
    cells->may_change |= may_change;
    region->keeps_lock = true;
}

static bool is_pointed_at(const struct region *region, uintptr_t variable)
{
    FOR_EACH_PIECE(piece, region)
        if (is_implicit(piece) && (piece->flags & GW_POINTEE) && piece->base == variable)
            return true;
    return false;
}

/* A temporary is listed if code may come to it by the variable's address: a routine in another file, host code, or a
 * pointer to the pointer. This comes before the region's data is mapped, and the next after. */
static void list_global_cells(struct region *region, struct pointer_cells *cells, bool calls_host)
{
    FOR_EACH_PIECE(piece, region)
        if (piece->is_callees && piece->cell)
            list_cell(region, cells, piece->cell, (int)(piece - region->pieces), piece->is_changed);
    const gw_site *site = region->call.site;
    for (int i = 0; i < site->param_count; i++) {
        uintptr_t variable = (uintptr_t)region->words[i];
        if (site->params[i].kind != GW_POINTER_CELL)
            continue;
        if ((calls_host && is_static_storage(variable)) || is_pointed_at(region, variable))
            list_cell(region, cells, variable, site->params[i].item, true);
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
