/* The directives that use present data without changing its lifetime. The caller holds the device's
 * lock. */

static void update_piece(struct region *region, struct piece *piece, bool if_present)
{
    const struct call *call = &region->call;
    const struct section *section = &piece->section;
    if (is_loose(piece) ? !piece->base : is_empty(section))
        return;

    /* The runs of a non-contiguous section may have been mapped one by one. */
    if (section->rank > 0 && !find_holding(call->device, section->start, section->end - section->start) &&
        find_overlapping(call->device, section->start, section->end)) {
        struct piece part = *piece;
        for (size_t run = 0, runs = run_count(section); run < runs; run++) {
            uintptr_t start = run_start(section, run);
            part.section = flat_section(start, start + section->run_bytes);
            update_piece(region, &part, if_present);
        }
        return;
    }

    find_existing(region, piece);
    if (piece->mapping)
        transfer_selected(call, piece->item, piece->mapping, section, ALL_PRESENT,
                          piece->action == GW_UPDATE_DEVICE ? UPLOAD : DOWNLOAD);
    else if (!if_present)
        fail_absent(call, piece->item->name, section->start, section->end);
}

/* Items are updated in order, each with its rows. */
static void update_region(struct region *region, bool if_present)
{
    for (int i = 0; i < region->count && region->pieces[i].owner == GW_ABSENT; i++)
        FOR_EACH_PIECE(piece, region)
            if (piece->item == region->pieces[i].item && !piece->holds_rows)
                update_piece(region, piece, if_present);
}

/* An array of which only a section is present still has a device address. */
static void use_device_addresses(struct region *region, gw_word *words, bool if_present)
{
    FOR_EACH_PIECE(piece, region) {
        if (piece->owner != GW_ABSENT)
            break;
        if (is_empty(&piece->section))
            piece->flags |= GW_POINTEE;
        if (!find_loosely(region, piece, false) && !if_present)
            fail_absent(&region->call, piece->item->name, piece->section.start, piece->section.end);
        words[piece->item->word + GW_BASE] = (gw_word)device_address(piece->mapping, piece->base);
    }
}
