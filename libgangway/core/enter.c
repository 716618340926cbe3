/* Entering data. A directive acts as a whole, whatever the order of its clauses: all memory first,
 * then zeros, then uploads, then pointers. The caller holds the device's lock. */

static int compare_starts(const void *left, const void *right)
{
    const struct piece *a = *(struct piece *const *)left, *b = *(struct piece *const *)right;
    if (a->section.start != b->section.start)
        return a->section.start < b->section.start ? -1 : 1;
    if (a->section.end != b->section.end)
        return a->section.end > b->section.end ? -1 : 1;
    return a < b ? -1 : a > b;
}

/* Whether `next` joins the mapping that reaches from `first` up to `end`. */
static bool shares_mapping(const struct region *region, const struct piece *first, uintptr_t end,
                           const struct piece *next)
{
    if (next->section.start < end)
        return true;
    if (region->dynamic) /* each may be given its own exit data */
        return false;
    if (next->item == first->item) /* the rows of one allocation stay in one */
        return next->section.start == end;
    /* A kernel has one address for a variable, however many of its sections are named. */
    return region->call.site->directive <= GW_KERNELS && next->base == first->base &&
           !find_overlapping(region->call.device, end, next->section.start);
}

static void create_mappings(struct region *region, struct piece **needy, int count)
{
    const struct call *call = &region->call;
    qsort(needy, count, sizeof *needy, compare_starts);
    for (int i = 0, next; i < count; i = next) {
        const struct piece *first = needy[i];
        uintptr_t start = first->section.start, end = first->section.end;
        for (next = i + 1; next < count && shares_mapping(region, first, end, needy[next]); next++)
            end = needy[next]->section.end > end ? needy[next]->section.end : end;

        bool overwritten = call->queue == SYNCHRONOUS && copies_in(first->action) &&
                           first->section.run_bytes == end - start;
        struct subject subject = {first->item->name, is_implicit(first), start, 0, end - start};
        struct mapping *mapping = new_mapping(call, subject, first->base, overwritten);
        mapping->automatic = first->flags & GW_AUTOMATIC;
        add_mapping(call, mapping, region->time, subject.implicit);
        CHECKED(shape_view(region, first, mapping));
        for (int member = i; member < next; member++)
            needy[member]->mapping = mapping;
    }
}

static bool is_same_variable(const struct mapping *mapping, const gw_site *site, const char *name)
{
    size_t length = strcspn(name, "(%");
    return strcmp(mapping->site->function, site->function) == 0 && strcspn(mapping->name, "(%") == length &&
           strncmp(mapping->name, name, length) == 0;
}

/* Forgets the local variables that were left on the device when they died, and whose memory a piece has now. */
static void bury_dead_variables(const struct call *call, const struct piece *piece)
{
    uintptr_t start = piece->section.start, end = piece->section.end;
    for (struct mapping *dead; start < end && (dead = find_overlapping(call->device, start, end));) {
        if (!dead->automatic || dead->structured > 0 || is_same_variable(dead, call->site, piece->item->name))
            return;
        fprintf(stderr, "gangway: %s:%d: warning: '%s' was still on the device when it ceased to exist; it needs 'exit data'\n",
                dead->site->file, dead->site->line, dead->name);
        remove_mapping(call, dead, false);
    }
}

static void plan_piece(const struct region *region, struct piece *piece)
{
    const struct section *section = &piece->section;
    if (is_loose(piece))
        plan_loose(region, piece);
    else if (creates(piece->action) && !is_empty(section))
        piece->needs_memory =
            !(piece->mapping = find_whole(&region->call, piece->item->name, section->start, section->end));
}

/* Looks up the bounded pieces that create nothing, now that the others have been mapped. */
static void bind_piece(const struct region *region, struct piece *piece)
{
    const struct call *call = &region->call;
    const struct section *section = &piece->section;
    if (piece->mapping || !piece->base || is_loose(piece))
        return;
    if (is_empty(section)) {
        piece->mapping = find_containing(call->device, section->start);
        if (!piece->mapping)
            piece->mapping = find_by_base(call->device, piece->base);
        return;
    }
    piece->mapping = find_whole(call, piece->item->name, section->start, section->end);
    if (!piece->mapping && piece->action != GW_NO_CREATE)
        fail_absent(call, piece->item->name, section->start, section->end);
}

static bool is_mapped_in(const struct piece *piece, int round)
{
    return piece->round == round && piece->action != GW_FIRSTPRIVATE;
}

static void map_round(struct region *region, int round, struct piece **needy)
{
    int count = 0;
    FOR_EACH_PIECE(piece, region) {
        if (!is_mapped_in(piece, round))
            continue;
        plan_piece(region, piece);
        if (piece->needs_memory)
            needy[count++] = piece;
    }
    create_mappings(region, needy, count);
    FOR_EACH_PIECE(piece, region) {
        if (!is_mapped_in(piece, round))
            continue;
        bind_piece(region, piece);
        if (!piece->mapping)
            continue;
        piece->mapping->queues |= only_queue(region->call.queue);
        /* An empty section may fall in a neighbour, and has no exit data to count on. */
        if (!region->dynamic)
            piece->mapping->structured++;
        else if (!is_empty(&piece->section))
            piece->mapping->dynamic++;
    }
}

/* A firstprivate piece gets a mapping that is in no table. Its owner already has one. */
static void take_snapshot(struct region *region, struct piece *piece)
{
    const struct call *call = &region->call;
    const struct section *section = &piece->section;
    if (!is_empty(section)) {
        struct subject subject = {piece->item->name, is_implicit(piece), section->start, 0,
                                  section->end - section->start};
        piece->mapping = new_mapping(call, subject, piece->base, true);
        transfer(call, piece->item, piece->mapping, section, UPLOAD);
    }
    if (piece->owner != GW_ABSENT)
        write_device_pointer(call, region->pieces[piece->owner].mapping, piece->cell,
                             device_address(piece->mapping, piece->base));
}

static void attach_piece(const struct region *region, struct piece *piece)
{
    size_t descriptor = descriptor_bytes(piece);
    uintptr_t pointer = descriptor ? read_pointer(piece->cell) : piece->base;
    const struct mapping *target = piece->mapping;
    if (piece->action == GW_ATTACH) {
        if (!find_containing(region->call.device, piece->cell))
            return;
        pointer = read_pointer(piece->cell);
        target = find_target(region->call.device, pointer);
    }
    if (!target && (pointer || (is_implicit(piece) && !descriptor)))
        return;
    attach(&region->call, piece->cell, descriptor, device_address(target, pointer), is_implicit(piece));
    piece->detaches = !is_implicit(piece) && find_attachment(region->call.device, piece->cell);
}

static void enter_region(struct region *region)
{
    const struct call *call = &region->call;
    region->time = tick();
    region->generation = call->device->generation;

    FOR_EACH_PIECE(piece, region)
        if (piece->flags & GW_AUTOMATIC)
            bury_dead_variables(call, piece);

    int last_round = 0;
    FOR_EACH_PIECE(piece, region)
        last_round = piece->round > last_round ? piece->round : last_round;
    struct piece **needy = resize(NULL, region->count, sizeof *needy);
    for (int round = 0; round <= last_round; round++)
        map_round(region, round, needy);
    free(needy);

    FOR_EACH_PIECE(piece, region)
        if ((piece->flags & GW_ZERO) && piece->needs_memory)
            zero_section(call, piece->mapping, &piece->section);
    FOR_EACH_PIECE(piece, region) {
        if (piece->action == GW_FIRSTPRIVATE)
            take_snapshot(region, piece);
        else if ((piece->needs_memory && copies_in(piece->action)) ||
                 (piece->mapping && (piece->flags & GW_ALWAYS_IN)))
            transfer(call, piece->item, piece->mapping, &piece->section, UPLOAD);
    }
    FOR_EACH_PIECE(piece, region)
        if (piece->cell && piece->action != GW_FIRSTPRIVATE && piece->action != GW_LINK)
            attach_piece(region, piece);
}
