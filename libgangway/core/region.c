/* A directive's data clauses, laid out as pieces that each lie in one mapping. */

/* How a piece that a region was found to need is copied. See inferred.c. */
enum copy_kind {
    PLAIN_COPY,
    SPARSE_COPY, /* the region may leave bytes alone, which others may be changing */
    UNSURE_COPY  /* and some of those may belong to other objects */
};

struct piece {
    const gw_item *item;
    const gw_word *words; /* the item's */
    int action, flags; /* the item's, as they apply to this piece */
    uintptr_t base;
    uintptr_t cell; /* the pointer that holds the base, or 0 */
    struct section section;
    int owner;        /* for a row, the piece that holds its pointer; otherwise GW_ABSENT */
    int round;        /* pieces are mapped in rounds, so that each sees what the earlier ones did */
    bool holds_rows;  /* it is the array of pointers in a pointer-to-pointer section */
    bool needs_memory;
    bool detaches; /* its cell is detached on leaving */
    struct mapping *mapping;
    struct part *part; /* its own, in a mapping with gaps */
    int parent;        /* for a pointer member that the region follows, the piece that holds it */

    /* In a compute construct: see reach.c. */
    struct range reach;    /* if not void, its mappings must lie side by side */
    struct section needed; /* if not empty, what is absent of it gets fillers */
    bool is_filler;
    bool is_unbounded; /* nothing tells its size, so it takes the memory around its pointer */
    enum copy_kind copy;

    /* For a global of a routine in another file. */
    bool is_callees, is_changed;
};

/* Piece i belongs to item i. The rows of pointer-to-pointer sections follow. */
struct region {
    struct call call;
    const gw_word *words;
    bool dynamic;  /* which reference count it changes */
    bool finalize;
    bool keeps_lock; /* no other directive may run on the device until it ends */
    uint64_t time; /* when it was entered */
    uint64_t generation;
    int count, capacity;
    struct piece *pieces;
};

#define FOR_EACH_PIECE(name, region)                                                               \
    for (struct piece *name = (region)->pieces; name < (region)->pieces + (region)->count; name++)

static bool copies_in(int action)
{
    return action == GW_COPY || action == GW_COPYIN;
}

static bool copies_out(int action)
{
    return action == GW_COPY || action == GW_COPYOUT;
}

static bool creates(int action)
{
    return copies_in(action) || copies_out(action) || action == GW_CREATE ||
           action == GW_DEVICE_RESIDENT;
}

static bool only_names_cell(int action)
{
    return action == GW_ATTACH || action == GW_DETACH;
}

/* The size of the Fortran descriptor at its cell, or 0. */
static size_t descriptor_bytes(const struct piece *piece)
{
    return (size_t)(piece->flags >> GW_DESCRIPTOR_SHIFT & 0xff) * sizeof(uintptr_t);
}

static bool is_implicit(const struct piece *piece)
{
    return piece->flags & GW_IMPLICIT;
}

/* Whether any mapping that holds part of it will do. */
static bool is_loose(const struct piece *piece)
{
    return piece->flags & (GW_IMPLICIT | GW_POINTEE);
}

/* Whether it is a pointer member that the region follows from its parent. */
static bool is_member(const struct piece *piece)
{
    return piece->round > 1;
}

static bool is_fresh(const struct region *region, const struct mapping *mapping)
{
    return mapping && mapping->born == region->time;
}

static bool is_copied_with_care(const struct piece *piece)
{
    return piece->needs_memory && piece->copy != PLAIN_COPY;
}

static bool is_compute(const struct region *region)
{
    return region->call.site && region->call.site->directive <= GW_KERNELS;
}

static int append_piece(struct region *region, struct piece piece)
{
    if (region->count == region->capacity) {
        if (region->capacity > INT_MAX / 2)
            fail_too_large(&region->call, piece.item->name);
        region->capacity *= 2;
        region->pieces = resize(region->pieces, region->capacity, sizeof *region->pieces);
    }
    region->pieces[region->count] = piece;
    return region->count++;
}

/* Gives a piece its section, from dimension `outer` on. Where a later dimension is reached through
 * pointers, the section is those pointers, and each row becomes a piece. */
static void shape_piece(struct region *region, int index, int outer)
{
    struct piece *piece = &region->pieces[index];
    const gw_item *item = piece->item;
    const gw_word *words = piece->words;
    if (!piece->base)
        return;
    for (int d = outer; (item->flags & GW_CLAMPS) && d < item->rank; d++) {
        if (dimension(words + GW_DIMS, d, LENGTH) < 0) {
            piece->section = flat_section(piece->base, piece->base);
            return;
        }
    }
    int inner = outer + (outer < item->rank);
    while (inner < item->rank && !(item->indirect >> inner & 1))
        inner++;
    piece->holds_rows = inner < item->rank;
    piece->section = make_section(&region->call, item->name, piece->base,
                                  piece->holds_rows ? sizeof(void *) : (size_t)words[GW_SIZE],
                                  inner - outer, words + GW_DIMS + outer * GW_WORDS_PER_DIM);
    if (!piece->holds_rows)
        return;

    struct piece row = {.item = item, .words = words, .action = piece->action, .flags = piece->flags & ~GW_POINTEE,
                        .owner = index, .parent = GW_ABSENT, .round = piece->round};
    struct section pointers = piece->section;
    piece->flags &= ~(GW_ZERO | GW_ALWAYS_IN | GW_ALWAYS_OUT);
    if (creates(piece->action))
        piece->action = GW_COPYIN;
    for (size_t run = 0, runs = run_count(&pointers); run < runs; run++) {
        for (size_t offset = 0; offset < pointers.run_bytes; offset += sizeof(void *)) {
            row.cell = run_start(&pointers, run) + offset;
            row.base = read_pointer(row.cell);
            shape_piece(region, append_piece(region, row), inner);
        }
    }
}

/* Appends the piece of an item, with no section yet. `parent` is the piece of the item's parent, or GW_ABSENT. */
static int add_item(struct region *region, const gw_item *item, const gw_word *words, int parent)
{
    words += item->word;
    struct piece piece = {.item = item, .words = words, .action = item->action, .flags = item->flags,
                          .base = (uintptr_t)words[GW_BASE], .cell = (uintptr_t)words[GW_CELL],
                          .owner = GW_ABSENT, .parent = parent};
    piece.round = is_loose(&piece);
    if (parent != GW_ABSENT) {
        int parent_round = region->pieces[parent].round;
        piece.round = parent_round < 1 ? 2 : parent_round + 1;
    }
    if (only_names_cell(item->action) || item->action == GW_LINK)
        piece.base = 0;
    return append_piece(region, piece);
}

static void meet_stand_ins(struct region *region);

/* `words` must outlive the region, whose pieces the caller frees. */
static struct region make_region(const struct call *call, const gw_item *items, int count,
                                 const gw_word *words)
{
    struct region region = {.call = *call, .words = words, .capacity = count + 1};
    region.pieces = resize(NULL, region.capacity, sizeof *region.pieces);
    for (int i = 0; i < count; i++) {
        const gw_item *item = &items[i];
        bool is_followed = (item->flags & GW_IMPLICIT) && (item->flags & GW_POINTEE) && item->parent >= 0 && item->parent < i;
        add_item(&region, item, words, is_followed ? item->parent : GW_ABSENT);
    }
    for (int i = 0; i < count; i++)
        shape_piece(&region, i, 0);
    meet_stand_ins(&region);
    return region;
}

static struct region site_region(const struct call *call, const gw_word *words)
{
    return make_region(call, call->site->items, call->site->item_count, words);
}
