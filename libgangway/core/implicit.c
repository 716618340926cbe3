/* Finding the data of a piece that no clause bounds exactly: an implicit item, or a pointer's
 * target. The caller holds the device's lock. */

/* Makes the piece stand for as much of the mapping as it covers, or else for all of it. */
static void settle_on(struct piece *piece, struct mapping *mapping)
{
    piece->mapping = mapping;
    if (!mapping)
        return;
    const struct section *own = &piece->section;
    uintptr_t start = own->start > mapping->start ? own->start : mapping->start;
    uintptr_t end = own->end < mapping->end ? own->end : mapping->end;
    if (start >= end)
        piece->section = flat_section(mapping->start, mapping->end);
    else if (start != own->start || end != own->end)
        piece->section = flat_section(start, end);
}

static void infer_section(const struct region *region, struct piece *piece)
{
    gw_word range[2] = {0, 0};
    piece->item->infer(region->words, range);
    uintptr_t start = piece->base + (uintptr_t)range[0], end = piece->base + (uintptr_t)range[1];
    if (range[0] < range[1] && start > end)
        fail_too_large(&region->call, piece->item->name);
    piece->section = flat_section(start, range[0] < range[1] ? end : start);
}

/* Returns whether the piece needs no mapping of its own: either it has found one, or it is a null
 * pointer, a device address, or a pointer through which the region touches nothing. */
static bool find_loosely(const struct region *region, struct piece *piece)
{
    const struct device *device = region->call.device;
    const gw_item *item = piece->item;
    bool pointee = piece->flags & GW_POINTEE;
    if (!piece->base)
        return true;

    bool hinted = is_implicit(piece) && piece->owner == GW_ABSENT;
    uintptr_t hint = hinted ? (uintptr_t)region->words[item->word + GW_HINT] : 0;
    struct mapping *mapping = hint ? find_containing(device, piece->base + hint) : NULL;
    if (!mapping && pointee)
        mapping = find_target(device, piece->base);
    if (!mapping && pointee && is_device_address(device, piece->base))
        return true;
    bool inferred = !mapping && pointee && item->infer;
    if (inferred)
        infer_section(region, piece);
    if (!mapping)
        mapping = find_overlapping(device, piece->section.start, piece->section.end);

    bool empty = is_empty(&piece->section);
    if (!mapping && pointee && empty)
        mapping = find_containing(device, piece->base - 1); /* the end pointer of an array */
    settle_on(piece, mapping);
    return mapping || (empty && (inferred || !pointee));
}

/* Whether the pointer itself is what the directive needs on the device. */
static bool pointer_suffices(const struct region *region, const struct piece *piece)
{
    const struct device *device = region->call.device;
    const gw_site *site = region->call.site;
    if (!is_implicit(piece) && piece->action == GW_PRESENT && find_containing(device, piece->cell))
        return true;
    for (int i = 0; site && i < site->param_count; i++)
        if (site->params[i].kind == GW_POINTER_CELL && site->params[i].item == piece - region->pieces)
            return find_containing(device, (uintptr_t)region->words[i]) != NULL;
    return false;
}

static _Noreturn void fail_unbounded(const struct call *call, const struct piece *piece)
{
    const char *name = piece->item->name;
    const char *clause = piece->action == GW_COPYIN ? "copyin" : "copy";
    fail(call, acc_error_not_present,
         "'%s' points at host data (at 0x%" PRIxPTR ") that is not present on %s, and whose size is "
         "not known\n  write a clause that gives the length, such as %s(%s%s)",
         name, piece->base, say_device(call->device).text, clause, name,
         is_in_fortran(call->site) ? "(1:n)" : "[0:n]");
}

static bool is_fresh(const struct region *region, const struct mapping *mapping)
{
    return mapping && mapping->born == region->time;
}

static void plan_member(const struct region *region, struct piece *piece)
{
    const struct piece *parent = &region->pieces[piece->item->parent];
    uintptr_t cell = parent->base + (uintptr_t)piece->item->offset;
    const struct mapping *container = find_holding(region->call.device, cell, sizeof(void *));
    if (!parent->mapping || !container)
        return;
    piece->cell = cell;
    piece->base = read_pointer(cell);
    piece->needs_memory = !find_loosely(region, piece) && is_fresh(region, container) &&
                          creates(piece->action) && !is_empty(&piece->section);
}

/* Members that were mapped one by one lie apart, where a kernel with one address would miss them. */
static void check_members(const struct region *region, const struct piece *piece)
{
    const struct mapping *mapping = piece->mapping;
    if (!mapping || !(piece->flags & GW_MEMBERS))
        return;
    uintptr_t first = piece->base + (uint32_t)piece->item->offset, last = piece->base + (uintptr_t)(piece->item->offset >> 32);
    bool holds_first = mapping->start <= first && first < mapping->end, holds_last = mapping->start <= last && last < mapping->end;
    bool is_a_member = mapping->name && strpbrk(mapping->name, ".>") && !strchr(mapping->name, ':');
    if (is_a_member && !(holds_first && holds_last))
        fail(&region->call, acc_error_partly_present,
             "only some members of '%s' are present on %s, such as %s\n"
             "  map the whole struct, or name the members that this region uses in a 'present' clause",
             piece->item->name, say_device(region->call.device).text, say_mapping(mapping).text);
}

/* Gives the piece a mapping, marks it as needing one, lets it pass through, or fails. */
static void plan_loose(const struct region *region, struct piece *piece)
{
    if (is_member(piece)) {
        plan_member(region, piece);
    } else if (!find_loosely(region, piece) && piece->action != GW_NO_CREATE) {
        piece->needs_memory = creates(piece->action) && !is_empty(&piece->section);
        if (piece->needs_memory || pointer_suffices(region, piece))
            return;
        if (creates(piece->action))
            fail_unbounded(&region->call, piece);
        fail_absent(&region->call, piece->item->name, piece->section.start, piece->section.end);
    }
    check_members(region, piece);
    /* What this directive's own clauses have mapped moves only as they say. */
    if (is_implicit(piece) && is_fresh(region, piece->mapping))
        FOR_EACH_PIECE(other, region)
            if (other->mapping == piece->mapping && !is_implicit(other))
                piece->action = GW_PRESENT;
}

/* For the directives that create nothing. Partly present data is an error, and absent data is not. */
static void find_existing(const struct region *region, struct piece *piece)
{
    if (is_loose(piece))
        find_loosely(region, piece);
    else
        piece->mapping = find_whole(&region->call, piece->item->name, piece->section.start,
                                    piece->section.end);
}
