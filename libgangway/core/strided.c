/* Quick ways to move a section that has many runs and no attached pointers. The caller holds the
 * device's lock. */

/* One call of a GPU's driver takes about as long as copying this much. */
enum { BYTES_PER_CALL = 32 << 10, FEWEST_RELAYED_RUNS = 64 };

/* The runs of the innermost dimension that has gaps, in rising order. */
static struct rows section_rows(const struct section *section)
{
    return (struct rows){(size_t)dimension(section->dims, section->rank - 1, LENGTH), section->run_bytes,
                         (size_t)llabs(dimension(section->dims, section->rank - 1, STRIDE))};
}

/* The lowest address of the rows that begin with a run. */
static uintptr_t rows_start(const struct section *section, size_t run, struct rows rows)
{
    bool reversed = dimension(section->dims, section->rank - 1, STRIDE) < 0;
    return run_start(section, run) - (reversed ? (rows.count - 1) * rows.stride : 0);
}

static void copy_by_rows(const struct call *call, const struct mapping *mapping, const struct section *section,
                         enum direction direction)
{
    struct rows rows = section_rows(section);
    bool up = direction == UPLOAD;
    for (size_t run = 0, runs = run_count(section); run < runs; run += rows.count) {
        uintptr_t host = rows_start(section, run, rows), address = device_address(mapping, host);
        call->device->driver->copy_rows(call->device, call->queue, direction, up ? address : host,
                                        up ? host : address, rows);
    }
}

static bool is_worth_relaying(const struct section *section)
{
    size_t runs = run_count(section);
    return runs >= FEWEST_RELAYED_RUNS && (section->end - section->start) / runs < BYTES_PER_CALL / 2;
}

/* Brings the section's whole span to a buffer, and picks out or replaces its runs there. An upload writes
 * the gaps back as they were, so the work that may change them must finish first. */
static void relay_section(const struct call *call, const struct mapping *mapping, const struct section *section,
                          enum direction direction)
{
    struct device *device = call->device;
    size_t span = section->end - section->start;
    uintptr_t buffer = (uintptr_t)resize(NULL, span, 1), address = device_address(mapping, section->start);
    bool up = direction == UPLOAD;
    await_busy_queues(call, up ? mapping->queues : only_queue(call->queue));
    if (up)
        await_unlocked_kernels(device);
    device->driver->copy(device, SYNCHRONOUS, DOWNLOAD, buffer, address, span);
    struct rows rows = section_rows(section);
    for (size_t run = 0, runs = run_count(section); run < runs; run += rows.count) {
        uintptr_t host = rows_start(section, run, rows), relayed = buffer + (host - section->start);
        move_rows(up ? relayed : host, rows.stride, up ? host : relayed, rows);
    }
    if (up)
        device->driver->copy(device, SYNCHRONOUS, UPLOAD, address, buffer, span);
    free((void *)buffer);
}
