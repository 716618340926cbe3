/* The form of a report, and the words that several kinds share. */

enum { FAULT_STATUS = 66 };

static const char *const fault_names[] = {
    [STALE_ON_HOST] = "stale-host",    [STALE_ON_DEVICE] = "stale-device",  [UNINITIALIZED] = "uninitialized",
    [OUTSIDE] = "outside-section",     [HOST_POINTER] = "host-pointer",     [DEVICE_POINTER] = "device-pointer",
    [RACE] = "race",                   [NO_BARRIER] = "missing-barrier",    [NO_WAIT] = "missing-wait",
    [FREED] = "freed-while-mapped",    [LOST] = "lost-value",              [FORGIVEN] = "forgiven",
};

static struct printed {
    struct printed *next;
    enum fault fault;
    const gw_place *place;
    char variable[];
} *printed;

static int report_count;
static pid_t reporter; /* a child of fork answers only for its own reports */

/* The report being written. It is printed whole, since the ranks of an MPI program share a terminal. */
static struct {
    FILE *stream;
    char *text;
    size_t bytes;
} draft;

static inline bool was_reported(const gw_place *place, enum fault fault)
{
    return place->reported >> fault & 1;
}

/* A line may have several accesses to one variable, and the compiler may make several copies of each. */
static bool is_new(enum fault fault, gw_place *place, const char *variable)
{
    place->reported |= 1u << fault;
    located(place);
    for (const struct printed *old = printed; old; old = old->next)
        if (old->fault == fault && old->place->line == place->line && !strcmp(old->place->file, place->file) &&
            !strcmp(old->variable, variable))
            return false;
    struct printed *entry = new_zeroed(1, sizeof *entry + strlen(variable) + 1);
    *entry = (struct printed){printed, fault, place};
    memcpy(entry->variable, variable, strlen(variable));
    printed = entry;
    return true;
}

static void write_line(const char *start, gw_place *place, const char *label, const char *format, va_list arguments)
{
    fprintf(draft.stream, "%s", start);
    if (place)
        fprintf(draft.stream, located(place)->line ? "%s:%d: " : "%s: ", located(place)->file, located(place)->line);
    fprintf(draft.stream, "%s", label);
    vfprintf(draft.stream, format, arguments);
}

#define WRITE_LINE(start, place, label)                                                            \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    write_line(start, place, label, format, arguments);                                            \
    va_end(arguments)

/* Returns false if this has been said before. Otherwise notes follow, and then the fix. */
PRINTF_LIKE(4, 5) static bool begin_report(enum fault fault, gw_place *place, const char *variable, const char *format, ...)
{
    if (!is_new(fault, place, variable))
        return false;
    if (!(draft.stream = open_memstream(&draft.text, &draft.bytes)))
        fail(NULL, acc_error_out_of_memory, "out of host memory");
    WRITE_LINE("gangway: ", place, "error: ");
    fprintf(draft.stream, " [%s]\n", fault_names[fault]);
    return true;
}

PRINTF_LIKE(2, 3) static void note(gw_place *place, const char *format, ...)
{
    WRITE_LINE("  ", place, "");
    fprintf(draft.stream, "\n");
}

PRINTF_LIKE(1, 2) static void end_with_fix(const char *format, ...)
{
    WRITE_LINE("  ", NULL, "fix: ");
    fclose(draft.stream);
    fprintf(stderr, "%s\n", draft.text);
    free(draft.text);
    report_count = reporter == getpid() ? report_count + 1 : 1;
    reporter = getpid();
}

/* glibc lets a handler call exit again: the other handlers still run, and the new status stands. */
static void end_checking(int status, void *unused)
{
    (void)unused;
    if (reporter != getpid())
        return;
    fprintf(stderr, "gangway: the check found %d fault%s\n", report_count, report_count == 1 ? "" : "s");
    if (status == 0)
        exit(FAULT_STATUS);
}

static const char *sentinel(gw_place *place)
{
    return located(place)->flags & GW_IN_FORTRAN ? "!$acc" : "#pragma acc";
}

static struct phrase say_variable_of(const struct view *view)
{
    return view && view->name ? phrase("%.*s", variable_length(view->name), view->name) : phrase("%s", "");
}

/* The quoted element at a host address. `bytes` is the size of the access, which may be a whole range. */
static struct phrase say_element(const struct view *view, uintptr_t host, size_t bytes)
{
    gw_word offset = (gw_word)(host - view->base);
    if (!view->name)
        return phrase("byte %lld of the data at 0x%" PRIxPTR, offset, view->base);
    struct phrase name = say_variable_of(view);
    const struct shape *shape = view->shape;
    bool fortran = located(view->origin)->flags & GW_IN_FORTRAN;
    if (!shape && view->end - view->start <= least(bytes, 16) && !offset)
        return phrase("'%s'", name.text);
    if (!shape || !shape->element_bytes)
        return phrase("byte %lld of '%s'", offset, name.text);
    gw_word element = offset / (gw_word)shape->element_bytes;
    if (shape->rank < 0 && (fortran || strstr(view->name, "][")))
        return phrase("element %lld of %s'%s'", element + fortran, fortran ? "" : "a row of ", name.text);
    if (shape->rank < 0)
        return phrase("'%s[%lld]'", name.text, element);

    struct phrase subscripts = {""};
    for (int d = 0; d < shape->rank; d++) {
        gw_word steps = shape->stride[d] ? offset / shape->stride[d] : 0, index = shape->lower[d] + steps;
        offset -= steps * shape->stride[d];
        subscripts = fortran ? phrase("%lld%s%s", index, d ? ", " : "", subscripts.text) : phrase("%s[%lld]", subscripts.text, index);
    }
    return phrase(fortran ? "'%s(%s)'" : "'%s%s'", name.text, subscripts.text);
}

static struct phrase say_data(const struct view *view)
{
    return view->name ? phrase("'%s'", view->name) : phrase("the data");
}

static void note_mapping(const struct view *view)
{
    note(view->origin, "%s %s mapped here", say_data(view).text, view->mapping ? "is" : "was");
}

/* `way` is self or device. */
static struct phrase say_update(const struct view *view, gw_place *place, const char *way)
{
    return view->name ? phrase("'%s update %s(%s)'", sentinel(place), way, view->name) : phrase("a call of acc_update_%s", way);
}

static struct phrase say_copyout(const struct view *view)
{
    return view->name ? phrase("'copyout(%s)' or 'copy(%s)'", view->name, view->name) : phrase("acc_copyout");
}

static void end_with_wait(gw_place *place, const struct lane *lane, const char *before)
{
    if (now.lane)
        end_with_fix("add 'wait(%lld)' to the directive that uses queue %lld, or use one queue for both", lane->async, now.lane->async);
    else
        end_with_fix("put '%s wait(%lld)' before %s", sentinel(place), lane->async, before);
}
