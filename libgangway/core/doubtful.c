/* The scalars that a region takes as firstprivate, unless a routine or a pointer shares them. Each has an implicit
 * GW_FIRSTPRIVATE item. The caller holds the device's lock. */

static bool is_reached_otherwise(const struct region *region, const struct piece *scalar)
{
    struct range bytes = span_of(&scalar->section);
    FOR_EACH_PIECE(other, region) {
        struct range first_byte = {other->base, other->base + 1};
        if (other != scalar && (ranges_meet(bytes, first_byte) || ranges_meet(bytes, span_of(&other->section))))
            return true;
    }
    return false;
}

/* A copy clause keeps what the region assigns, as shared memory does. But where the scalar is present it would give
 * the device's value for the host's, and behind a queue it would overwrite what the host has stored since. */
static void settle_doubtful_scalars(struct region *region, bool calls_host)
{
    const struct call *call = &region->call;
    FOR_EACH_PIECE(piece, region) {
        if (piece->action != GW_FIRSTPRIVATE || !is_implicit(piece))
            continue;
        bool copy_would_show = call->queue != SYNCHRONOUS || find_present(call->device, piece->base, 1);
        if (calls_host || !copy_would_show || is_reached_otherwise(region, piece))
            piece->action = GW_COPY;
    }
}
