/* The globals of the routines that a region calls in other files. They get the implicit clauses that they
 * would get in one file. The caller holds the device's lock. */

/* What a region's callees do to the globals of one file. */
struct file_use {
    const gw_globals *globals;
    enum global_use { UNUSED, READ, CHANGED } *uses; /* by item */
    gw_word *words;
};

struct callees {
    const gw_calls **seen;
    int seen_count;
    struct file_use *files;
    int file_count;
    bool calls_host;
};

static struct file_use *file_use_of(struct callees *callees, const gw_globals *globals)
{
    for (int i = 0; i < callees->file_count; i++)
        if (callees->files[i].globals == globals)
            return &callees->files[i];
    callees->files = resize(callees->files, callees->file_count + 1, sizeof *callees->files);
    struct file_use *file = &callees->files[callees->file_count++];
    *file = (struct file_use){globals, new_zeroed(globals->item_count, sizeof *file->uses),
                              new_zeroed(globals->word_count, sizeof *file->words)};
    return file;
}

static void visit_calls(struct callees *callees, const gw_calls *calls)
{
    for (int i = 0; i < callees->seen_count; i++)
        if (callees->seen[i] == calls)
            return;
    callees->seen = resize(callees->seen, callees->seen_count + 1, sizeof *callees->seen);
    callees->seen[callees->seen_count++] = calls;
    callees->calls_host |= calls->calls_host;
    for (int i = 0; i < calls->use_count; i++) {
        enum global_use *use = &file_use_of(callees, calls->globals)->uses[calls->uses[i].item];
        *use = calls->uses[i].changes || *use == CHANGED ? CHANGED : READ;
    }
    for (int i = 0; i < calls->callee_count; i++) {
        if (calls->callees[i])
            visit_calls(callees, calls->callees[i]);
        else
            callees->calls_host = true;
    }
    for (const gw_member *member = calls->members; member; member = member->next)
        visit_calls(callees, member->calls);
}

static void add_file_globals(struct region *region, const struct file_use *file)
{
    const gw_globals *globals = file->globals;
    int *piece_of = resize(NULL, globals->item_count, sizeof *piece_of);
    for (int i = 0; i < globals->item_count; i++) {
        const gw_item *item = &globals->items[i];
        bool is_member = item->parent != GW_ABSENT;
        piece_of[i] = GW_ABSENT;
        if (is_member ? piece_of[item->parent] == GW_ABSENT : file->uses[i] == UNUSED)
            continue;
        int end = item->word + GW_DIMS + item->rank * GW_WORDS_PER_DIM;
        for (int word = item->word; word < end && !is_member; word++)
            file->words[word] = (gw_word)globals->locate(globals->first_word + word);
        piece_of[i] = add_item(region, item, file->words, is_member ? piece_of[item->parent] : GW_ABSENT);

        struct piece *piece = &region->pieces[piece_of[i]];
        piece->is_callees = true;
        piece->is_changed = file->uses[i] == CHANGED;
        if (piece->is_changed && piece->action == GW_COPYIN)
            piece->action = GW_COPY;
        shape_piece(region, piece_of[i], 0);
    }
    free(piece_of);
}

/* Adds their pieces to a compute construct's region, which the result must outlive. */
static struct callees add_callees(struct region *region)
{
    struct callees callees = {0};
    if (region->call.site->calls)
        visit_calls(&callees, region->call.site->calls);
    for (int i = 0; i < callees.file_count; i++)
        add_file_globals(region, &callees.files[i]);
    return callees;
}

static void free_callees(struct callees *callees)
{
    for (int i = 0; i < callees->file_count; i++) {
        free(callees->files[i].uses);
        free(callees->files[i].words);
    }
    free(callees->files);
    free(callees->seen);
}
