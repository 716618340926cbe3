/* Leaving data. All counts fall before anything is copied, so clauses on the same data combine. The
 * caller holds the device's lock. */

static void download_piece(const struct call *call, struct piece *piece)
{
    struct mapping *mapping = piece->mapping;
    bool ends = !is_held(mapping) || has_unsettled_part(mapping);
    if (ends)
        await_users(call, mapping);
    if (is_copied_with_care(piece) && copies_out(piece->action))
        download_changes(call, piece);
    else if (piece->flags & GW_ALWAYS_OUT)
        transfer_selected(call, piece->item, mapping, &piece->section, ALL_PRESENT, DOWNLOAD);
    else if (ends && copies_out(piece->action))
        transfer_selected(call, piece->item, mapping, &piece->section, ONLY_UNSETTLED, DOWNLOAD);
}

/* Copies out, detaches and removes what the fallen counts call for. */
static void end_lifetimes(struct region *region)
{
    const struct call *call = &region->call;
    FOR_EACH_PIECE(piece, region)
        if (piece->mapping)
            download_piece(call, piece);
    FOR_EACH_PIECE(piece, region)
        if (piece->mapping && piece->mapping->has_gaps)
            settle_parts(call->device, piece->mapping);
    FOR_EACH_PIECE(piece, region)
        if (piece->detaches)
            detach(call, piece->cell, region->finalize);

    /* Of the pieces that share a mapping, only the first keeps it, to remove it. */
    FOR_EACH_PIECE(piece, region) {
        if (piece->mapping && !is_held(piece->mapping))
            piece->mapping->structured = 1;
        else
            piece->mapping = NULL;
    }
    FOR_EACH_PIECE(piece, region)
        if (piece->mapping)
            remove_mapping(call, piece->mapping, is_implicit(piece));
}

/* Undoes enter_region, unless a shutdown has already ended every lifetime. */
static void leave_structured(struct region *region)
{
    if (region->generation != region->call.device->generation)
        return;
    FOR_EACH_PIECE(piece, region) {
        if (piece->mapping && piece->action == GW_FIRSTPRIVATE) {
            drop_temporary(&region->call, piece->mapping);
            piece->mapping = NULL;
        } else if (piece->mapping) {
            piece->mapping->structured--;
            if (piece->part) {
                piece->part->structured--;
                piece->part->settled = is_part_held(piece->part);
            }
            if (piece->mapping->moved > region->time)
                piece->section = flat_section(piece->mapping->start, piece->mapping->end);
        }
    }
    end_lifetimes(region);
}

static void leave_dynamic(struct region *region)
{
    FOR_EACH_PIECE(piece, region) {
        find_existing(region, piece);
        bool counted = piece->mapping && piece->mapping->dynamic > 0;
        piece->detaches = piece->cell && (counted || (!piece->mapping && is_empty(&piece->section)));
    }
    FOR_EACH_PIECE(piece, region) {
        struct mapping *mapping = piece->mapping;
        if (!mapping)
            continue;
        size_t least = mapping->block ? 0 : 1; /* only acc_unmap_data undoes acc_map_data */
        if (mapping->has_gaps)
            exit_parts(mapping, &piece->section, region->finalize, piece->flags & GW_BARE_POINTER);
        else if (mapping->dynamic > least)
            mapping->dynamic = region->finalize ? least : mapping->dynamic - 1;
    }
    end_lifetimes(region);
}
