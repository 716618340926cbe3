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
    if ((next->flags & GW_TAIL) && next->base <= end)
        return !find_overlapping(region->call.device, end, next->section.start);
    if (region->dynamic) /* each may be given its own exit data */
        return false;
    if (next->item == first->item) /* the rows of one allocation stay in one */
        return next->section.start == end;
    /* A kernel has one address for a variable, however many of its sections are named. */
    return is_compute(region) && next->base == first->base &&
           !find_overlapping(region->call.device, end, next->section.start);
}

/* Makes one mapping, up to `end`, for some pieces in rising order. */
static void create_mapping(struct region *region, struct piece **pieces, int count, uintptr_t end)
{
    const struct call *call = &region->call;
    const struct piece *first = pieces[0];
    uintptr_t start = first->section.start;
    bool overwritten = call->queue == SYNCHRONOUS && copies_in(first->action) && first->section.run_bytes == end - start;
    /* A filler may start at any byte, and what follows must be aligned as it is on the host. */
    bool is_mixed = count > 1 || first->copy != PLAIN_COPY || !is_void(members_of(first));
    size_t lead = first->is_filler && is_mixed ? start % _Alignof(max_align_t) : 0;
    struct subject subject = {first->item->name, is_implicit(first), start - lead, 0, end - start + lead};
    struct mapping *mapping = new_mapping(call, subject, first->base, overwritten);
    mapping->start += lead;
    mapping->address += lead;
    mapping->flags = first->flags;
    mapping->cell = first->cell;
    mapping->automatic = first->flags & GW_AUTOMATIC;
    mapping->holds_rows = first->holds_rows;
    for (int i = 0; i < count; i++) {
        pieces[i]->mapping = mapping;
        /* A struct and its tail need counts of their own too, since each may be given its own exit data. */
        mapping->has_gaps |= pieces[i]->section.rank > 0 || (i > 0 && (pieces[i]->flags & GW_TAIL));
        mapping->is_filler |= pieces[i]->is_filler;
        mapping->unsure |= pieces[i]->copy == UNSURE_COPY;
    }
    add_mapping(call, mapping, region->time, subject.implicit);
    CHECKED(shape_view(region, first, mapping));
}

/* For the pieces of a round that need memory. */
static void create_mappings(struct region *region, int round)
{
    struct piece **needy = resize(NULL, region->count, sizeof *needy);
    int count = 0;
    FOR_EACH_PIECE(piece, region)
        if (piece->round == round && piece->needs_memory && !piece->mapping)
            needy[count++] = piece;
    qsort(needy, count, sizeof *needy, compare_starts);
    for (int i = 0, next; i < count; i = next) {
        uintptr_t end = needy[i]->section.end;
        for (next = i + 1; next < count && shares_mapping(region, needy[i], end, needy[next]); next++)
            end = needy[next]->section.end > end ? needy[next]->section.end : end;
        create_mapping(region, needy + i, next - i, end);
    }
    free(needy);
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

static void plan_piece(struct region *region, struct piece *piece)
{
    const struct section *section = &piece->section;
    if (is_loose(piece)) {
        plan_loose(region, piece);
        return;
    }
    if (!creates(piece->action) || is_empty(section) || (is_compute(region) && plan_among_gaps(region, piece)))
        return;
    piece->mapping = find_whole(&region->call, piece->item->name, section->start, section->end);
    piece->needs_memory = !piece->mapping;
}

/* In a mapping with gaps, a clause that creates data holds a part of its own. */
static void enter_part(const struct region *region, struct piece *piece)
{
    bool has_own = piece->needs_memory || (creates(piece->action) && !is_loose(piece));
    if (!piece->mapping || !piece->mapping->has_gaps || !has_own)
        return;
    piece->part = add_part(region->call.device, piece->mapping, &piece->section);
    piece->part->dynamic += region->dynamic;
    piece->part->structured += !region->dynamic;
}

/* Like find_whole, but elements in the gaps of a mapping are absent. */
static struct mapping *find_elements(const struct call *call, const char *name, const struct section *section)
{
    struct mapping *mapping = find_whole(call, name, section->start, section->end);
    size_t bytes = mapping ? selected_bytes(mapping, section, ALL_PRESENT) : 0;
    if (bytes > 0 && bytes < section_bytes(section))
        fail(call, acc_error_partly_present, "%s (%s) is only partly present on %s\n  some of it lies in the gaps of %s",
             say_variable(call, name).text, say_range(section->start, section->end).text,
             say_device(call->device).text, say_mapping(mapping).text);
    return bytes > 0 ? mapping : NULL;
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
    piece->mapping = find_elements(call, piece->item->name, section);
    if (!piece->mapping && piece->action != GW_NO_CREATE)
        fail_absent(call, piece->item->name, section->start, section->end);
}

static bool is_mapped_in(const struct piece *piece, int round)
{
    return piece->round == round && piece->action != GW_FIRSTPRIVATE;
}

static void map_round(struct region *region, int round)
{
    FOR_EACH_PIECE(piece, region)
        if (is_mapped_in(piece, round))
            plan_piece(region, piece);
    for (int i = 0, planned = region->count; i < planned; i++)
        if (is_mapped_in(&region->pieces[i], round))
            add_fillers(region, i);
    create_mappings(region, round);
    FOR_EACH_PIECE(piece, region)
        if (is_mapped_in(piece, round))
            enter_part(region, piece);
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
    struct attachment *attachment = is_implicit(piece) ? NULL : find_attachment(region->call.device, piece->cell);
    piece->detaches = attachment != NULL;
    if (attachment)
        attachment->data = hull(attachment->count > 1 ? attachment->data : (struct range){0, 0}, span_of(&piece->section));
}

static void zero_piece(const struct call *call, const struct piece *piece)
{
    const struct section *section = &piece->section;
    if (piece->needs_memory) {
        zero_section(call, piece->mapping, section);
    } else if (piece->part && selected_bytes(piece->mapping, section, ONLY_UNSETTLED) == section_bytes(section)) {
        for (size_t run = 0, runs = run_count(section); run < runs; run++) {
            struct section each = flat_section(run_start(section, run), run_start(section, run) + section->run_bytes);
            zero_section(call, piece->mapping, &each);
        }
    }
}

static void upload_piece(struct region *region, struct piece *piece)
{
    const struct call *call = &region->call;
    if (piece->action == GW_FIRSTPRIVATE)
        take_snapshot(region, piece);
    else if (is_copied_with_care(piece))
        upload_with_care(call, piece);
    else if (piece->mapping && (piece->flags & GW_ALWAYS_IN))
        transfer_selected(call, piece->item, piece->mapping, &piece->section, ALL_PRESENT, UPLOAD);
    else if ((piece->needs_memory || piece->part) && copies_in(piece->action))
        transfer_selected(call, piece->item, piece->mapping, &piece->section, ONLY_UNSETTLED, UPLOAD);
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
    for (int round = 0; round <= last_round; round++)
        map_round(region, round);

    FOR_EACH_PIECE(piece, region)
        if (piece->flags & GW_ZERO)
            zero_piece(call, piece);
    FOR_EACH_PIECE(piece, region)
        upload_piece(region, piece);
    FOR_EACH_PIECE(piece, region)
        if (piece->part)
            settle_parts(call->device, piece->mapping);
    FOR_EACH_PIECE(piece, region)
        if (piece->cell && piece->action != GW_FIRSTPRIVATE && piece->action != GW_LINK)
            attach_piece(region, piece);
}
