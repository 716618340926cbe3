/* Moving data, and the attached pointers that a move steps around. The caller holds the device's
 * lock. */

/* Pointers in packed structs are not aligned. */
static uintptr_t read_pointer(uintptr_t cell)
{
    uintptr_t pointer;
    memcpy(&pointer, (const void *)cell, sizeof pointer);
    return pointer;
}

static void write_device_pointer(const struct call *call, struct mapping *container, uintptr_t cell,
                                 uintptr_t pointer)
{
    container->queues |= only_queue(call->queue);
    call->device->driver->copy(call->device, call->queue, UPLOAD_VALUE,
                               device_address(container, cell), (uintptr_t)&pointer, sizeof pointer);
}

static struct attachment *find_attachment(const struct device *device, uintptr_t cell)
{
    struct attachment *attachment = table_floor(&device->attachments, cell);
    return attachment && attachment->cell == cell ? attachment : NULL;
}

/* A polymorphic scalar is two words: the address of its data, and that of gfortran's table for its dynamic type. */
enum { CLASS_CELL_BYTES = 2 * sizeof(void *) };

/* Devices cannot read that table, so they get the number with which it starts, as an odd word. */
static uintptr_t tagged_type(uintptr_t table)
{
    return 2 * (uintptr_t)*(const int *)table + 1;
}

/* Writes the host's bytes at an attachment's cell to the device, with another pointer at their start. */
static void write_attachment(const struct call *call, struct mapping *container, struct attachment *attachment,
                             uintptr_t pointer, bool attaches)
{
    memcpy(attachment->host, (const void *)attachment->cell, attachment->bytes);
    if (attaches && pointer && attachment->bytes == CLASS_CELL_BYTES)
        attachment->host[1] = tagged_type(attachment->host[1]);
    attachment->host[0] = pointer;
    container->queues |= only_queue(call->queue);
    call->device->driver->copy(call->device, call->queue, UPLOAD_VALUE, device_address(container, attachment->cell),
                               (uintptr_t)attachment->host, attachment->bytes);
    memcpy(attachment->host, (const void *)attachment->cell, attachment->bytes);
    attachment->queue = call->queue;
}

/* Points the device copy of the pointer at `cell`, if there is one, at `target`. `descriptor` is the size
 * of the Fortran descriptor that starts there, or 0.
 *
 * An implicit attachment is not counted and never undone, because kernels on other queues may be
 * following the same pointer. It yields to a counted one, and to an upload. */
static void attach(const struct call *call, uintptr_t cell, size_t descriptor, uintptr_t target, bool implicit)
{
    struct device *device = call->device;
    size_t bytes = descriptor ? descriptor : sizeof target;
    struct mapping *container = find_holding(device, cell, bytes);
    if (!container)
        return;
    struct attachment *attachment = find_attachment(device, cell);
    if (attachment && descriptor && (attachment->bytes != bytes || attachment->host[0] != read_pointer(cell))) {
        forget_attachment(device, container, attachment);
        attachment = NULL;
    }
    bool stands = false;
    if (!attachment) {
        attachment = new_zeroed(1, sizeof *attachment + bytes);
        attachment->cell = cell;
        attachment->bytes = bytes;
        table_insert(&device->attachments, cell, attachment);
        container->attachment_count++;
    } else if (implicit) {
        bool visible = attachment->queue == SYNCHRONOUS || attachment->queue == call->queue;
        stands = attachment->count > 0 || (attachment->target == target && visible);
    } else {
        stands = attachment->count > 0 && attachment->target == target;
    }
    attachment->count = (stands ? attachment->count : 0) + !implicit;
    if (!stands)
        attachment->target = target;
    if (!stands || (descriptor && memcmp(attachment->host, (const void *)cell, bytes) != 0))
        write_attachment(call, container, attachment, attachment->target, true);
}

static bool is_held(const struct mapping *mapping)
{
    return mapping->structured > 0 || mapping->dynamic > 0;
}

static void detach(const struct call *call, uintptr_t cell, bool finalize)
{
    struct attachment *attachment = find_attachment(call->device, cell);
    if (!attachment || attachment->count == 0 || (--attachment->count > 0 && !finalize))
        return;
    struct mapping *container = find_containing(call->device, cell);
    if (is_held(container))
        write_attachment(call, container, attachment, read_pointer(cell), false);
    forget_attachment(call->device, container, attachment);
}

static void copy_bytes(const struct call *call, const struct mapping *mapping,
                       enum direction direction, uintptr_t start, uintptr_t end)
{
    if (start >= end)
        return;
    uintptr_t address = device_address(mapping, start);
    bool up = direction == UPLOAD;
    call->device->driver->copy(call->device, call->queue, direction, up ? address : start,
                               up ? start : address, end - start);
}

/* Copies [start, end) but for its attached pointers, so that each side keeps its own addresses. */
static void copy_run(const struct call *call, struct mapping *mapping, enum direction direction,
                     uintptr_t start, uintptr_t end)
{
    const struct attachment *before = mapping->attachment_count ? table_floor(&call->device->attachments, start) : NULL;
    for (uintptr_t from = before && before->cell + before->bytes > start ? before->cell : start; mapping->attachment_count > 0;) {
        struct attachment *attachment = table_ceiling(&call->device->attachments, from);
        if (!attachment || attachment->cell >= end)
            break;
        from = attachment->cell + 1;
        if (direction == UPLOAD && attachment->count == 0) {
            forget_attachment(call->device, mapping, attachment);
        } else {
            copy_bytes(call, mapping, direction, start, attachment->cell);
            start = attachment->cell + attachment->bytes;
        }
    }
    copy_bytes(call, mapping, direction, start, end);
}

/* Tells the trace and tools of an UPLOAD or a DOWNLOAD. */
static void begin_transfer(struct event *event, const struct call *call, enum direction direction,
                           const struct subject *subject)
{
    bool up = direction == UPLOAD;
    if (process.tracing)
        trace(call, "%s %s%s%zu bytes %s %s, %s", up ? "upload" : "download",
              call->site ? subject->name : "", call->site ? ", " : "", subject->bytes,
              up ? "to" : "from", say_device(call->device).text, say_queue(call).text);
    begin_data_event(event, call, up ? acc_ev_enqueue_upload_start : acc_ev_enqueue_download_start,
                     subject);
}

/* The same for so many bytes of a section, whose mapping is thus in use on the call's queue. */
static void begin_section_transfer(struct event *event, const struct call *call, const gw_item *item,
                                   struct mapping *mapping, const struct section *section, size_t bytes,
                                   enum direction direction)
{
    struct subject subject = {item->name, item->flags & GW_IMPLICIT, section->start,
                              device_address(mapping, section->start), bytes};
    begin_transfer(event, call, direction, &subject);
    mapping->queues |= only_queue(call->queue);
}

/* Nothing is copied back into read-only memory. That holds a constant, which a valid region has not changed. */
static bool takes_download(const struct call *call, const gw_item *item, const struct section *section)
{
    if (is_writable(span_of(section)))
        return true;
    struct range first = {section->start, section->start + 1}, last = {section->end - 1, section->end};
    if (is_read_only(first) && is_read_only(last))
        return false;
    CHECKED(return true); /* the checker knows where it was freed */
    fail(call, acc_error_invalid_data_section,
         "%s (%s) cannot be copied to the host, which has no writable memory for all of it\n"
         "  it may have been freed, or its section may be too long",
         say_variable(call, item->name).text, say_range(section->start, section->end).text);
}

static void transfer(const struct call *call, const gw_item *item, struct mapping *mapping,
                     const struct section *section, enum direction direction)
{
    size_t runs = run_count(section);
    if (runs == 0 || (direction == DOWNLOAD && !takes_download(call, item, section)))
        return;
    struct event event;
    begin_section_transfer(&event, call, item, mapping, section, runs * section->run_bytes, direction);
    CHECKED(checking.copy = call, checking.item = item);
    bool plain = section->rank > 0 && mapping->attachment_count == 0;
    if (plain && call->device->driver->copy_rows) {
        copy_by_rows(call, mapping, section, direction);
    } else if (plain && (item->flags & GW_CLAMPS) && is_worth_relaying(section)) {
        relay_section(call, mapping, section, direction);
    } else {
        for (size_t run = 0; run < runs; run++) {
            uintptr_t start = run_start(section, run);
            copy_run(call, mapping, direction, start, start + section->run_bytes);
        }
    }
    CHECKED(checking.copy = NULL);
    end_event(&event);
}

/* The memory is new and has had no upload, so the gaps may be cleared too. */
static void zero_section(const struct call *call, const struct mapping *mapping,
                         const struct section *section)
{
    call->device->driver->fill(call->device, call->queue, device_address(mapping, section->start), 0,
                               section->end - section->start);
}
