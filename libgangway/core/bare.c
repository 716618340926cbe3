/* A pointer with no section in exit data or update. The caller holds the device's lock.
 *
 *     enter data copyin(p[0:n], rows[0:m][0:n])
 *     exit data copyout(p, rows)         means       exit data copyout(p[0:n], rows[0:m][0:n]) */

/* Whether the pointer's own bytes are meant: they were mapped by that name, or there is nothing else. */
static bool means_pointer_itself(const struct region *region, uintptr_t cell, bool has_target)
{
    const struct device *device = region->call.device;
    const struct mapping *own = find_holding(device, cell, sizeof(void *));
    bool by_name = own && own->end - own->start == sizeof(void *) && (!own->site || (own->flags & GW_BARE_POINTER));
    if (region->call.site->directive == GW_EXIT_DATA)
        return by_name && own->dynamic > 0;
    if (!has_target)
        return own || read_pointer(cell);
    return by_name && !find_attachment(device, cell);
}

/* Whether a clause of this directive has a section through the same pointer, as in delete(p[0:n], p). */
static bool has_section_too(const struct region *region, uintptr_t cell)
{
    FOR_EACH_PIECE(piece, region)
        if (piece->cell == cell && piece->owner == GW_ABSENT && piece->item->rank > 0)
            return true;
    return false;
}

/* Adds a piece for each row that is attached to a table, whose rows are the item's dimension `level`. A
 * `delete` leaves alone the rows that were entered by themselves, since they may have their own exit data. */
static void add_attached_rows(struct region *region, int index, int level)
{
    const struct device *device = region->call.device;
    struct piece table = region->pieces[index];
    const struct mapping *mapping = find_overlapping(device, table.section.start, table.section.end);
    if (!mapping || !(table.item->indirect >> level & 1) || (table.action == GW_DELETE && !mapping->holds_rows))
        return;
    const struct attachment *attachment = table_ceiling(&device->attachments, table.section.start);
    for (; attachment && attachment->cell < table.section.end;
         attachment = table_ceiling(&device->attachments, attachment->cell + 1)) {
        if (attachment->count == 0)
            continue;
        struct piece row = table;
        row.owner = index;
        row.cell = attachment->cell;
        row.base = attachment->host[0];
        struct range data = is_void(attachment->data) ? range_of(find_target(device, row.base)) : attachment->data;
        row.section = flat_section(data.start, data.end);
        add_attached_rows(region, append_piece(region, row), level + 1);
    }
}

/* The bytes of a mapping that the pointer at a cell stands for. It may share the mapping, as a row does. */
static struct range own_bytes(const struct device *device, const struct mapping *mapping, uintptr_t cell)
{
    uintptr_t pointer = read_pointer(cell);
    const struct attachment *attachment = find_attachment(device, cell);
    bool is_attached = attachment && attachment->host[0] == pointer && ranges_meet(attachment->data, range_of(mapping));
    if (is_attached && (mapping->base != pointer || find_containing(device, cell)->holds_rows))
        return common_range(attachment->data, range_of(mapping));
    return mapping->base == pointer ? range_of(mapping) : (struct range){pointer, mapping->end};
}

/* Makes the piece stand for what its pointer leads to. Each further section gets a piece of its own. */
static void resolve_bare_pointer(struct region *region, int index)
{
    const struct device *device = region->call.device;
    struct piece piece = region->pieces[index];
    uintptr_t cell = piece.base;
    if (cell < (uintptr_t)getpagesize()) /* a member of a null pointer */
        return;
    uintptr_t pointer = read_pointer(cell);
    const struct mapping *target = pointer ? find_target(device, pointer) : NULL;
    if (means_pointer_itself(region, cell, target != NULL))
        return;
    bool is_redundant = has_section_too(region, cell);
    piece.base = pointer;
    piece.cell = is_redundant ? 0 : cell;
    piece.section = flat_section(pointer, pointer);
    region->pieces[index] = piece;
    if (is_redundant)
        return;

    for (const struct mapping *each = target; each; each = next_section(device, each, pointer)) {
        piece.section = section_of(region->call.site->directive == GW_UPDATE ? own_bytes(device, each, cell) : range_of(each));
        piece.owner = each == target ? GW_ABSENT : index;
        if (each == target)
            region->pieces[index] = piece;
        add_attached_rows(region, each == target ? index : append_piece(region, piece), 1);
    }
}

static void resolve_bare_names(struct region *region)
{
    for (int index = 0; index < region->call.site->item_count; index++) {
        const gw_item *item = region->pieces[index].item;
        if (item->flags & GW_BARE_POINTER)
            resolve_bare_pointer(region, index);
        else if (item->rank == 0)
            add_attached_rows(region, index, 1);
    }
}
