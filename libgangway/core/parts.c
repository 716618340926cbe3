/* What is present of a mapping that has gaps. The caller holds the device's lock.
 *
 * A section such as a(1:3:2, :) gets memory for its whole span, but only its elements are present. So the
 * mapping lists its sections as parts, each with its own counts, and a(2, :) can come and go in the gaps. */

static size_t step_of(const struct section *section, int d)
{
    return (size_t)llabs(dimension(section->dims, d, STRIDE));
}

/* The lowest run that ends above an address, or a void range. */
static struct range run_from(const struct section *section, uintptr_t address)
{
    struct range found = {0, 0};
    for (size_t low = 0, high = run_count(section); low < high;) {
        size_t middle = low + (high - low) / 2;
        uintptr_t start = section->start;
        size_t rest = middle;
        for (int d = section->rank - 1; d >= 0; d--) {
            size_t length = (size_t)dimension(section->dims, d, LENGTH);
            start += rest % length * step_of(section, d);
            rest /= length;
        }
        if (start + section->run_bytes > address) {
            found = (struct range){start, start + section->run_bytes};
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return found;
}

static bool is_same_section(const struct section *a, const struct section *b)
{
    bool same = a->start == b->start && a->end == b->end && a->run_bytes == b->run_bytes && a->rank == b->rank;
    for (int d = 0; same && d < a->rank; d++)
        same = dimension(a->dims, d, LENGTH) == dimension(b->dims, d, LENGTH) && step_of(a, d) == step_of(b, d);
    return same;
}

static bool sections_meet(const struct section *a, const struct section *b)
{
    for (uintptr_t at = 0;;) {
        struct range own = run_from(a, at), other = run_from(b, own.start);
        if (is_void(own) || is_void(other))
            return false;
        if (ranges_meet(own, other))
            return true;
        at = other.start;
    }
}

static struct part *find_part(const struct mapping *mapping, const struct section *section)
{
    struct part *part = mapping->parts;
    while (part && !is_same_section(&part->section, section))
        part = part->next;
    return part;
}

/* Whether any element of a section is present in a mapping. */
static bool holds_any(const struct mapping *mapping, const struct section *section)
{
    struct section whole = flat_section(mapping->start, mapping->end);
    if (!mapping->has_gaps)
        return section->rank == 0 ? ranges_meet(span_of(section), range_of(mapping)) : sections_meet(section, &whole);
    for (const struct part *part = mapping->parts; part; part = part->next)
        if (sections_meet(section, &part->section))
            return true;
    return false;
}

/* Neighbouring bytes that lie in the same parts. */
struct stretch {
    uintptr_t end;
    bool present, settled;
};

static struct stretch stretch_from(const struct mapping *mapping, struct range range)
{
    struct stretch stretch = {range.end, false, false};
    for (const struct part *part = mapping->parts; part; part = part->next) {
        struct range run = common_range(run_from(&part->section, range.start), range_of(mapping));
        if (is_void(run) || run.end <= range.start)
            continue;
        bool inside = run.start <= range.start;
        uintptr_t edge = inside ? run.end : run.start;
        stretch.end = edge < stretch.end ? edge : stretch.end;
        stretch.present |= inside;
        stretch.settled |= inside && part->settled;
    }
    return stretch;
}

/* Which of a section's elements a copy is for. */
enum selection { ALL_PRESENT, ONLY_UNSETTLED };

/* Counts the selected bytes of a section, and copies them too unless `call` is null. */
static size_t select_bytes(const struct call *call, struct mapping *mapping, const struct section *section,
                           enum selection selection, enum direction direction)
{
    size_t bytes = 0;
    for (size_t run = 0, runs = run_count(section); run < runs; run++) {
        uintptr_t start = run_start(section, run);
        for (struct range rest = {start, start + section->run_bytes}; !is_void(rest);) {
            struct stretch stretch = stretch_from(mapping, rest);
            bool selected = stretch.present && (selection == ALL_PRESENT || !stretch.settled);
            bytes += selected ? stretch.end - rest.start : 0;
            if (selected && call)
                copy_run(call, mapping, direction, rest.start, stretch.end);
            rest.start = stretch.end;
        }
    }
    return bytes;
}

static size_t section_bytes(const struct section *section)
{
    return run_count(section) * section->run_bytes;
}

static size_t selected_bytes(struct mapping *mapping, const struct section *section, enum selection selection)
{
    if (!mapping->has_gaps)
        return section_bytes(section);
    const struct part *same = range_holds(range_of(mapping), span_of(section)) ? find_part(mapping, section) : NULL;
    bool is_alone = same && same == mapping->parts && !same->next;
    if ((same && selection == ALL_PRESENT) || (is_alone && !same->settled))
        return section_bytes(section);
    return select_bytes(NULL, mapping, section, selection, UPLOAD);
}

/* Like find_holding, but bytes in a gap are not held. For this, table_lock is enough. */
static struct mapping *find_present(const struct device *device, uintptr_t start, size_t bytes)
{
    struct mapping *mapping = find_holding(device, start, bytes);
    struct section section = flat_section(start, start + bytes);
    return mapping && selected_bytes(mapping, &section, ALL_PRESENT) == bytes ? mapping : NULL;
}

/* Like transfer, but for the selected elements alone. */
static void transfer_selected(const struct call *call, const gw_item *item, struct mapping *mapping,
                              const struct section *section, enum selection selection, enum direction direction)
{
    size_t bytes = selected_bytes(mapping, section, selection);
    if (bytes == section_bytes(section)) {
        transfer(call, item, mapping, section, direction);
        return;
    }
    if (bytes == 0 || (direction == DOWNLOAD && !takes_download(call, item, section)))
        return;
    struct event event;
    begin_section_transfer(&event, call, item, mapping, section, bytes, direction);
    CHECKED(checking.copy = call, checking.item = item);
    select_bytes(call, mapping, section, selection, direction);
    CHECKED(checking.copy = NULL);
    end_event(&event);
}

/* Gives the part for a section. A new one is not settled, and has no counts. */
static struct part *add_part(struct device *device, struct mapping *mapping, const struct section *section)
{
    struct part *part = find_part(mapping, section);
    if (part)
        return part;
    size_t bytes = (size_t)section->rank * GW_WORDS_PER_DIM * sizeof(gw_word);
    part = new_zeroed(1, sizeof *part + bytes);
    part->section = *section;
    part->section.dims = bytes ? memcpy(part->dims, section->dims, bytes) : NULL;
    part->next = mapping->parts;
    pthread_mutex_lock(&device->table_lock);
    mapping->parts = part;
    pthread_mutex_unlock(&device->table_lock);
    return part;
}

static bool is_part_held(const struct part *part)
{
    return part->structured > 0 || part->dynamic > 0;
}

static bool has_unsettled_part(const struct mapping *mapping)
{
    const struct part *part = mapping->parts;
    while (part && part->settled)
        part = part->next;
    return part != NULL;
}

/* For when a directive has made its copies: the parts with counts stay, and the rest go. */
static void settle_parts(struct device *device, struct mapping *mapping)
{
    pthread_mutex_lock(&device->table_lock);
    for (struct part **link = &mapping->parts, *part; (part = *link);) {
        part->settled = true;
        if (is_part_held(part)) {
            link = &part->next;
        } else {
            *link = part->next;
            free(part);
        }
    }
    pthread_mutex_unlock(&device->table_lock);
}

static void lower_part(struct mapping *mapping, struct part *part, bool finalize)
{
    size_t counts = finalize ? part->dynamic : 1;
    part->dynamic -= counts;
    mapping->dynamic -= counts;
    part->settled = is_part_held(part);
}

/* Carries out exit data. A section that was not entered as such stands for the newest part that it meets,
 * or with `every` for them all. */
static void exit_parts(struct mapping *mapping, const struct section *section, bool finalize, bool every)
{
    struct part *same = find_part(mapping, section);
    if (same && same->dynamic > 0 && !finalize && !every) {
        lower_part(mapping, same, false);
        return;
    }
    for (struct part *part = mapping->parts; part; part = part->next) {
        if (part->dynamic == 0 || !sections_meet(section, &part->section))
            continue;
        lower_part(mapping, part, finalize);
        if (!finalize && !every)
            return;
    }
}
