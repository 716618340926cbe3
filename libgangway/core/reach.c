/* Finding all the data that a kernel can reach from one address. The caller holds the device's lock.
 *
 * That is usually one mapping, or none. But a[0:100] and a[100:100] may have been entered one by one, and so
 * may the members of a struct. Then the piece's `reach` covers them all, and moves.c puts them side by side
 * for the region. What is absent in between is mapped for the region too, if the kernel needs it. */

#define FOR_EACH_MAPPING_IN(name, device, range)                                                   \
    for (struct mapping *name = find_overlapping(device, (range).start, (range).end); name;        \
         name = find_overlapping(device, name->end, (range).end))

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

/* The hull of the mappings that hold an element of a section, but for unsure ones. */
static struct range present_in(const struct device *device, const struct section *section)
{
    struct range present = {0, 0};
    FOR_EACH_MAPPING_IN(mapping, device, span_of(section))
        if (!mapping->unsure && holds_any(mapping, section))
            present = hull(present, range_of(mapping));
    return present;
}

static struct range present_within(const struct device *device, struct range range)
{
    struct section section = section_of(range);
    return present_in(device, &section);
}

/* The members that a kernel reaches in the struct at a piece's base. */
static struct range members_of(const struct piece *piece)
{
    return offset_range(piece->base, piece->item->members);
}

/* The mapping of the flexible array member that follows them. */
static struct range flexible_member(const struct device *device, const struct piece *piece)
{
    return piece->flags & GW_FLEXIBLE ? range_of(find_target(device, members_of(piece).end)) : (struct range){0, 0};
}

/* What a kernel may do through a piece, and what is present of that. */
struct survey {
    struct mapping *own; /* the one that its pointer, or an enclosing clause, leads to */
    bool is_inferred;
    struct extent extent;
    struct range present;
};

/* The sections that were mapped through a piece's pointer, and that the kernel may touch. */
static struct range sections_in_reach(const struct device *device, const struct piece *piece, const struct survey *survey)
{
    struct range possible = survey->extent.possible, present = {0, 0};
    struct section section = section_of(possible);
    if (survey->own && holds_any(survey->own, &section))
        present = range_of(survey->own);
    bool is_promised = (piece->flags & GW_SOLE_CLAUSE) && !is_void(present);
    if (is_promised || range_holds(present, possible))
        return present;
    for (struct mapping *each = find_target(device, piece->base); each; each = next_section(device, each, piece->base))
        if (!each->unsure && holds_any(each, &section))
            present = hull(present, range_of(each));
    return present;
}

static bool has_several_sections(const struct device *device, uintptr_t pointer)
{
    const struct mapping *first = find_target(device, pointer);
    return first && next_section(device, first, pointer);
}

/* For an array of which something is present: perhaps not the part that the kernel reaches, or more than that. */
static void narrow_to_subscripts(const struct region *region, const struct piece *piece, struct survey *survey)
{
    const struct device *device = region->call.device;
    struct range whole = span_of(&piece->section);
    struct range first = range_of(find_overlapping(device, whole.start, whole.end));
    struct extent *extent = &survey->extent;
    if (range_holds(first, whole) || !infer_extent(region, piece, !range_holds(first, survey->present), extent))
        return;
    survey->is_inferred = true;
    extent->possible = common_range(extent->possible, whole);
    extent->certain = common_range(extent->certain, whole);
    survey->present = present_within(device, extent->possible);
}

static struct survey survey_piece(const struct region *region, const struct piece *piece, struct mapping *own)
{
    const struct device *device = region->call.device;
    struct survey survey = {.own = own && !own->unsure ? own : NULL};
    struct range members = members_of(piece);
    if (piece->flags & GW_POINTEE) {
        /* The host waits for a bound only where it cannot do without. */
        bool may_wait = !survey.own || (!(piece->flags & GW_SOLE_CLAUSE) && has_several_sections(device, piece->base));
        survey.is_inferred = infer_extent(region, piece, may_wait, &survey.extent);
        if (!survey.is_inferred && own && own->unsure) {
            survey.is_inferred = true; /* what another pointer has brought along is all that it can have */
            survey.extent.possible = range_of(own);
        } else if (!survey.is_inferred) {
            survey.extent.possible = ALL_MEMORY;
        }
        survey.present = hull(sections_in_reach(device, piece, &survey), present_within(device, survey.extent.certain));
        if (!own && !survey.is_inferred && is_void(members))
            survey.present = present_in(device, &piece->section);
    } else if (own && (piece->flags & GW_SOLE_CLAUSE)) {
        survey.present = range_of(own);
    } else if (is_void(members)) {
        survey.present = present_in(device, &piece->section);
        if (!is_void(survey.present))
            narrow_to_subscripts(region, piece, &survey);
    }
    survey.present = hull(survey.present, hull(present_within(device, members), flexible_member(device, piece)));
    return survey;
}

/* The inferred range, as far as it can be read. */
static struct range readable_extent(const struct device *device, const struct piece *piece, const struct extent *extent)
{
    if (range_holds(extent->certain, extent->possible) || range_holds(span_of(&piece->section), extent->possible))
        return extent->possible;
    uintptr_t anchor = is_void(extent->certain) ? piece->base : extent->certain.start;
    return hull(extent->certain, surroundings(device, extent->possible, anchor));
}

/* The members that the kernel reaches, if clauses have mapped parts of its struct that may not cover them. */
static struct range needed_members(const struct device *device, const struct piece *piece)
{
    struct range members = members_of(piece), whole = {piece->base, piece->base + (uintptr_t)piece->item->members[2]};
    if (is_void(members) || is_void(present_within(device, whole)))
        return (struct range){0, 0};
    bool has_its_section = !(piece->flags & GW_MEMBERS) && !is_void(present_within(device, members));
    return has_its_section ? (struct range){0, 0} : members;
}

/* The range of which every byte must be on the device. Where some of the data is present, the program is
 * taken to have mapped all that it uses, unless the kernel is sure to go further. */
static struct range needed_range(const struct device *device, const struct piece *piece, const struct survey *survey,
                                 bool may_create)
{
    struct range members = needed_members(device, piece);
    if (!may_create)
        return members;
    if (!is_void(survey->present)) {
        CHECKED(return members); /* the checker is to see that the clause is too short */
        return hull(members, survey->extent.certain);
    }
    if (survey->is_inferred)
        return hull(members, readable_extent(device, piece, &survey->extent));
    return is_void(members) ? span_of(&piece->section) : members;
}

static enum copy_kind copy_for(const struct piece *piece, const struct survey *survey, struct range range)
{
    if (!range_holds(survey->extent.certain, range) && !range_holds(span_of(&piece->section), range))
        return UNSURE_COPY;
    bool is_dense = survey->is_inferred ? range_holds(survey->extent.filled, range) : piece->section.rank == 0;
    CHECKED(is_dense = true); /* the checker follows plain copies only */
    return is_dense || piece->action == GW_COPYIN ? PLAIN_COPY : SPARSE_COPY;
}

/* Whether plan_unbounded can serve a piece. */
static bool takes_surroundings(const struct piece *piece)
{
    CHECKED(return false); /* other compilers need the clause */
    return piece->flags & GW_FLAT;
}

/* For a piece of which nothing is present, and nothing is to be mapped. */
static bool settle_nearby(const struct device *device, struct piece *piece, const struct survey *survey, bool may_create)
{
    bool pointee = piece->flags & GW_POINTEE;
    struct mapping *near = survey->own;
    if (!near && survey->is_inferred && is_void(survey->extent.certain))
        near = find_overlapping(device, piece->section.start, piece->section.end);
    if (survey->is_inferred)
        piece->section = section_of(survey->extent.possible);
    bool empty = is_empty(&piece->section);
    if (!near && survey->is_inferred && !may_create)
        near = find_overlapping(device, piece->section.start, piece->section.end);
    /* One array may start where another ends, so the end pointer is the last guess. */
    bool has_last_resort = may_create && !survey->is_inferred && takes_surroundings(piece);
    if (!near && pointee && empty && !has_last_resort)
        near = find_containing(device, piece->base - 1); /* the end pointer of an array */
    settle_on(piece, near && !near->unsure ? near : NULL);
    if (survey->is_inferred && may_create && !piece->mapping)
        piece->section = flat_section(piece->base, piece->base); /* none of it can be read, so none will be */
    return piece->mapping || (survey->is_inferred ? empty || may_create : empty && !pointee);
}

/* Plans a loose piece of a compute construct. Returns false if it has no data, and cannot be given any. */
static bool plan_reach(struct region *region, struct piece *piece, struct mapping *own, bool may_create)
{
    const struct device *device = region->call.device;
    struct survey survey = survey_piece(region, piece, own);
    bool is_new = survey.is_inferred && is_void(survey.present) && (piece->flags & GW_POINTEE);
    if (is_new && !has_readable_ends(survey.extent.certain))
        survey.extent = (struct extent){.possible = ALL_MEMORY}; /* its subscripts must have wrapped round */
    struct range needed = needed_range(device, piece, &survey, may_create);
    struct range reach = hull(survey.present, needed);
    if (is_void(reach))
        return settle_nearby(device, piece, &survey, may_create);

    struct mapping *first = find_overlapping(device, reach.start, reach.end);
    bool is_whole = !survey.is_inferred && range_holds(needed, span_of(&piece->section)) && !is_empty(&piece->section);
    if (!first && is_whole) {
        piece->needs_memory = true;
        return true;
    }
    bool suffices = !is_void(survey.present) && range_holds(range_of(first), reach) && !first->unsure;
    if (!suffices) {
        piece->reach = reach;
        piece->copy = copy_for(piece, &survey, needed);
        piece->needed = is_whole ? piece->section : section_of(needed);
    }
    settle_on(piece, first);
    return true;
}

/* An explicit section whose elements are all absent, though its span is not: a(2, :) beside a(1, :). */
static bool plan_among_gaps(struct region *region, struct piece *piece)
{
    const struct device *device = region->call.device;
    struct range span = span_of(&piece->section);
    struct mapping *first = find_overlapping(device, span.start, span.end);
    if (!first || range_holds(range_of(first), span) || !is_void(present_in(device, &piece->section)))
        return false;
    piece->reach = span;
    piece->needed = piece->section;
    piece->copy = SPARSE_COPY;
    settle_on(piece, first);
    return true;
}

/* Gives a piece more pieces, for what is absent of its needed range. If that is all of it, the piece itself
 * serves. No other thread may find this data, since the program has not said that it is present. */
static void add_fillers(struct region *region, int index)
{
    const struct device *device = region->call.device;
    struct piece model = region->pieces[index];
    if (is_empty(&model.needed))
        return;
    region->keeps_lock = true;
    struct piece filler = {
        .item = model.item, .words = model.words, .base = model.base, .owner = index, .parent = GW_ABSENT,
        .action = creates(model.action) ? model.action : GW_COPY, .flags = GW_IMPLICIT, .round = model.round,
        .copy = model.copy, .is_filler = true, .needs_memory = true,
    };
    if (!model.mapping) {
        struct piece *piece = &region->pieces[index];
        piece->section = section_of(span_of(&model.needed));
        piece->action = filler.action;
        piece->is_filler = true;
        piece->needs_memory = true;
        return;
    }
    region->pieces[index].action = GW_PRESENT;
    for (struct range rest = span_of(&model.needed); !is_void(rest);) {
        struct mapping *next = find_overlapping(device, rest.start, rest.end);
        struct piece part = filler;
        part.mapping = next && next->start <= rest.start ? next : NULL;
        uintptr_t end = !next ? rest.end : part.mapping ? common_range(range_of(next), rest).end : next->start;
        part.section = flat_section(rest.start, end);
        rest.start = end;
        if (part.mapping && next->has_gaps && !holds_any(next, &model.needed)) {
            part.section = model.needed;
            part.copy = PLAIN_COPY;
        } else if (part.mapping && is_fresh(region, next) && next->is_filler) {
            part.copy = UNSURE_COPY; /* an earlier piece has made it, which may not copy it back */
        } else if (part.mapping) {
            continue;
        }
        append_piece(region, part);
    }
}

/* A kernel has one address for a variable, whichever of its sections the clauses name. */
static void reach_named_sections(const struct region *region, struct piece *piece)
{
    if (!piece->base || is_loose(piece) || piece->action == GW_FIRSTPRIVATE || piece->owner != GW_ABSENT)
        return;
    struct range reach = flexible_member(region->call.device, piece);
    for (int i = 0; (piece->flags & GW_SECTIONS) && i < region->call.site->item_count; i++)
        if (region->pieces[i].base == piece->base && region->pieces[i].action != GW_FIRSTPRIVATE)
            reach = hull(reach, range_of(region->pieces[i].mapping));
    if (piece->mapping && !range_holds(range_of(piece->mapping), reach))
        piece->reach = hull(piece->reach, hull(reach, range_of(piece->mapping)));
}
