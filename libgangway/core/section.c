/* The geometry of an array section in directly addressed memory. */

/* The bytes [start, end), or those of them that the dimensions select. */
struct section {
    uintptr_t start, end;
    uintptr_t first;    /* where the first run is */
    size_t run_bytes;   /* the length of each contiguous run */
    int rank;           /* how many outer dimensions step from run to run */
    const gw_word *dims;
};

enum { LOWER_BOUND, LENGTH, STRIDE };

static gw_word dimension(const gw_word *dims, int d, int which)
{
    return dims[d * GW_WORDS_PER_DIM + which];
}

static struct section flat_section(uintptr_t start, uintptr_t end)
{
    return (struct section){.start = start, .end = end, .first = start, .run_bytes = end - start};
}

static bool is_empty(const struct section *section)
{
    return section->start == section->end;
}

static struct range span_of(const struct section *section)
{
    return (struct range){section->start, section->end};
}

static struct section section_of(struct range range)
{
    return flat_section(range.start, is_void(range) ? range.start : range.end);
}

static _Noreturn void fail_too_large(const struct call *call, const char *name)
{
    fail(call, acc_error_invalid_data_section, "%s does not fit in the address space",
         say_variable(call, name).text);
}

static struct section make_section(const struct call *call, const char *name, uintptr_t base,
                                   size_t element_bytes, int rank, const gw_word *dims)
{
    uintptr_t first = base;
    bool empty = element_bytes == 0;
    for (int d = 0; d < rank; d++) {
        gw_word length = dimension(dims, d, LENGTH);
        if (length < 0)
            fail(call, acc_error_invalid_data_section, "%s has a length of %lld in dimension %d",
                 say_variable(call, name).text, length, d + 1);
        empty |= length == 0;
        first += (uintptr_t)dimension(dims, d, LOWER_BOUND) * (uintptr_t)dimension(dims, d, STRIDE);
    }
    if (empty)
        return flat_section(first, first);

    struct section section = {first, 0, first, element_bytes, rank, dims};
    bool overflow = __builtin_add_overflow(first, element_bytes, &section.end);
    for (int d = 0; d < rank; d++) {
        gw_word steps = dimension(dims, d, LENGTH) - 1, reach;
        overflow |= __builtin_mul_overflow(steps, dimension(dims, d, STRIDE), &reach);
        uintptr_t *edge = reach < 0 ? &section.start : &section.end;
        overflow |= __builtin_add_overflow(*edge, reach, edge);
    }
    if (overflow)
        fail_too_large(call, name);

    for (; section.rank > 0; section.rank--) {
        gw_word length = dimension(dims, section.rank - 1, LENGTH);
        gw_word stride = dimension(dims, section.rank - 1, STRIDE);
        if (length > 1 && stride != (gw_word)section.run_bytes && stride != -(gw_word)section.run_bytes)
            break;
        if (stride < 0) /* the order of the elements means nothing to a copy */
            section.first += (uintptr_t)((length - 1) * stride);
        section.run_bytes *= (size_t)length;
    }
    return section;
}

static size_t run_count(const struct section *section)
{
    size_t count = !is_empty(section);
    for (int d = 0; d < section->rank; d++)
        count *= (size_t)dimension(section->dims, d, LENGTH);
    return count;
}

static uintptr_t run_start(const struct section *section, size_t run)
{
    uintptr_t start = section->first;
    for (int d = section->rank - 1; d >= 0; d--) {
        size_t length = (size_t)dimension(section->dims, d, LENGTH);
        start += run % length * (uintptr_t)dimension(section->dims, d, STRIDE);
        run /= length;
    }
    return start;
}
