/* Finding the data of a piece that no clause bounds exactly: an implicit item, or a pointer's
 * target. The caller holds the device's lock. */

/* The mapping that an enclosing clause names, or else that the piece's pointer leads to. */
static struct mapping *find_own(const struct device *device, const struct piece *piece)
{
    bool hinted = is_implicit(piece) && piece->owner == GW_ABSENT;
    uintptr_t hint = hinted ? (uintptr_t)piece->words[GW_HINT] : 0;
    struct mapping *mapping = hint || (piece->flags & GW_SOLE_CLAUSE) ? find_containing(device, piece->base + hint) : NULL;
    return !mapping && (piece->flags & GW_POINTEE) ? find_target(device, piece->base) : mapping;
}

/* Returns whether the piece is provided for: it has found a mapping, or will get one if `may_create`; or it is
 * a null pointer, a device address, or a pointer through which the region touches nothing. */
static bool find_loosely(struct region *region, struct piece *piece, bool may_create)
{
    const struct device *device = region->call.device;
    bool pointee = piece->flags & GW_POINTEE;
    if (!piece->base)
        return true;
    struct mapping *mapping = find_own(device, piece);
    if (!mapping && pointee && is_device_address(device, piece->base))
        return true;
    if (is_compute(region))
        return plan_reach(region, piece, mapping, may_create);

    if (!mapping)
        mapping = find_overlapping(device, piece->section.start, piece->section.end);
    bool empty = is_empty(&piece->section);
    if (!mapping && pointee && empty)
        mapping = find_containing(device, piece->base - 1); /* the end pointer of an array */
    settle_on(piece, mapping);
    piece->needs_memory = !mapping && !empty && may_create;
    return mapping || piece->needs_memory || (empty && !pointee);
}

/* Whether the program has put a pointer variable on the device. */
static bool is_pointer_present(const struct device *device, uintptr_t cell)
{
    const struct mapping *mapping = find_containing(device, cell);
    return mapping && !mapping->is_cell;
}

/* Whether the pointer itself is what the directive needs on the device. */
static bool pointer_suffices(const struct region *region, const struct piece *piece)
{
    const struct device *device = region->call.device;
    const gw_site *site = region->call.site;
    bool names_pointer = piece->is_callees || (!is_implicit(piece) && piece->action == GW_PRESENT);
    if (names_pointer && is_pointer_present(device, piece->cell))
        return true;
    for (int i = 0; site && i < site->param_count; i++)
        if (site->params[i].kind == GW_POINTER_CELL && site->params[i].item == piece - region->pieces)
            return is_pointer_present(device, (uintptr_t)region->words[i]);
    return false;
}

static struct phrase say_unbounded(const struct call *call, const struct piece *piece, const char *consequence)
{
    const char *name = piece->item->name;
    const char *clause = piece->action == GW_COPYIN ? "copyin" : "copy";
    return phrase("'%s' points at host data (at 0x%" PRIxPTR ") that is not present on %s, and whose size is "
                  "not known%s\n  write a clause that gives the length, such as %s(%s%s)",
                  name, piece->base, say_device(call->device).text, consequence, clause, name,
                  is_in_fortran(call->site) ? "(1:n)" : "[0:n]");
}

enum { MOST_UNBOUNDED_BYTES = 1 << 30 };

/* The last resort for an absent target: all the readable memory around it. That is right but slow, so the user is
 * told, once. Returns false if the target may hold pointers, which would have to be followed too. */
static bool plan_unbounded(struct region *region, struct piece *piece)
{
    const struct call *call = &region->call;
    if (!takes_surroundings(piece))
        return false;
    piece->is_unbounded = true;
    find_loosely(region, piece, true);
    if (section_bytes(&piece->needed) > MOST_UNBOUNDED_BYTES)
        fail(call, acc_error_not_present, "%s", say_unbounded(call, piece, "").text);
    struct table *told = &call->device->unbounded;
    if (!is_empty(&piece->needed) && table_floor(told, (uintptr_t)piece->item) != piece->item) {
        table_insert(told, (uintptr_t)piece->item, (void *)piece->item);
        struct phrase copied = phrase(", so the %zu bytes around it are copied", section_bytes(&piece->needed));
        fprintf(stderr, "gangway: %swarning: %s\n", say_place(call).text, say_unbounded(call, piece, copied.text).text);
    }
    return true;
}

/* Whether the region will follow a member that is still the host's address on the device. The program may have put a
 * device address there itself. */
static bool is_sure_to_fault(const struct region *region, const struct piece *piece, const struct mapping *container)
{
    CHECKED(return false); /* the checker reports the access */
    if (!piece->item->reached || how_reached(region, piece) != GW_SURELY)
        return false;
    const struct attachment *attachment = find_attachment(region->call.device, piece->cell);
    if (attachment)
        return attachment->count == 0;
    uintptr_t pointer;
    read_in_turn(&region->call, &pointer, device_address(container, piece->cell), sizeof pointer);
    return pointer == piece->base;
}

static void plan_member(struct region *region, struct piece *piece)
{
    const struct piece *parent = &region->pieces[piece->parent];
    uintptr_t cell = parent->base + (uintptr_t)piece->item->offset;
    const struct mapping *container = find_holding(region->call.device, cell, sizeof(void *));
    if (!parent->mapping || !container)
        return;
    piece->cell = cell;
    piece->base = read_pointer(cell);
    bool may_create = is_fresh(region, container) && creates(piece->action);
    if (find_loosely(region, piece, may_create))
        return;
    if (!may_create && is_sure_to_fault(region, piece, container)) {
        if (piece->flags & GW_MUST_BE_PRESENT)
            fail_absent(&region->call, piece->item->name, piece->section.start, piece->section.end);
        may_create = true;
        if (find_loosely(region, piece, true))
            return;
    }
    if (may_create)
        plan_unbounded(region, piece);
}

/* Under default(present), data that the region never comes to may be absent. A Fortran component whose use depends on
 * the data is copied, since OpenACC asks only for its parent to be present. */
static bool forgives_absence(struct region *region, struct piece *piece)
{
    enum gw_reached reached = piece->item->reached ? how_reached(region, piece) : GW_SURELY;
    if (reached != GW_PERHAPS || !(piece->flags & GW_COMPONENT))
        return reached == GW_NEVER;
    piece->action = piece->flags & GW_WRITTEN ? GW_COPY : GW_COPYIN;
    return find_loosely(region, piece, true);
}

/* Gives the piece a mapping, marks it as needing one, lets it pass through, or fails. */
static void plan_loose(struct region *region, struct piece *piece)
{
    if (is_member(piece)) {
        plan_member(region, piece);
    } else if (!find_loosely(region, piece, creates(piece->action)) && piece->action != GW_NO_CREATE) {
        if (pointer_suffices(region, piece) || forgives_absence(region, piece))
            return;
        if (!creates(piece->action))
            fail_absent(&region->call, piece->item->name, piece->section.start, piece->section.end);
        if (!plan_unbounded(region, piece))
            fail(&region->call, acc_error_not_present, "%s", say_unbounded(&region->call, piece, "").text);
    }
    /* What this directive's own clauses have mapped moves only as they say. */
    if (is_implicit(piece) && is_fresh(region, piece->mapping) && is_empty(&piece->needed))
        FOR_EACH_PIECE(other, region)
            if (other->mapping == piece->mapping && !is_implicit(other))
                piece->action = GW_PRESENT;
}

/* For the directives that create nothing. Partly present data is an error, and absent data is not. */
static void find_existing(struct region *region, struct piece *piece)
{
    if (is_loose(piece))
        find_loosely(region, piece, false);
    else
        piece->mapping = find_whole(&region->call, piece->item->name, piece->section.start,
                                    piece->section.end);
    if (piece->mapping && piece->mapping->has_gaps && !holds_any(piece->mapping, &piece->section))
        piece->mapping = NULL;
}
