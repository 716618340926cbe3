/* Errors and traces: all that the runtime prints. */

/* A phrase returned by value, to be used within the expression that asked for it. */
struct phrase {
    char text[1024];
};

PRINTF_LIKE(1, 2) static struct phrase phrase(const char *format, ...)
{
    struct phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

static struct phrase say_place(const struct call *call)
{
    if (call->site)
        return phrase("%s:%d: ", call->site->file, call->site->line);
    return call->routine ? phrase("%s: ", call->routine) : phrase("%s", "");
}

static struct phrase say_device(const struct device *device)
{
    return phrase("%s %d", type_name(device->type), device->number);
}

static struct phrase say_queue(const struct call *call)
{
    return call->async == acc_async_sync ? phrase("synchronous") : phrase("queue %lld", call->async);
}

static struct phrase say_range(uintptr_t start, uintptr_t end)
{
    return phrase("%" PRIuPTR " bytes at [0x%" PRIxPTR ", 0x%" PRIxPTR ")", end - start, start, end);
}

/* An API routine's data has no name. */
static struct phrase say_variable(const struct call *call, const char *name)
{
    return call->site ? phrase("'%s'", name) : phrase("the data");
}

/* For advice in the right spelling. */
static bool is_in_fortran(const gw_site *site)
{
    const char *suffix = site ? strrchr(site->file, '.') : NULL;
    return suffix && (tolower((unsigned char)suffix[1]) == 'f' || strcmp(suffix, ".inc") == 0);
}

static struct phrase say_mapping(const struct mapping *mapping)
{
    struct phrase range = say_range(mapping->start, mapping->end);
    if (mapping->allocatable)
        return phrase("'%s' (%s), which a declare directive names", mapping->name, range.text);
    if (!mapping->site)
        return phrase("%s, mapped by %s", range.text, mapping->name);
    return phrase("'%s' (%s), mapped at %s:%d", mapping->name, range.text, mapping->site->file,
                  mapping->site->line);
}

/* Callers test process.tracing first, so that phrases are not built in vain. */
PRINTF_LIKE(2, 3) static void trace(const struct call *call, const char *format, ...)
{
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "gangway: %s%s\n", say_place(call).text, message);
}

static _Noreturn void stand_still(void)
{
    for (;;)
        pause();
}

/* For when exit is already under way, and may not be called again. */
static _Noreturn void abandon_exit(void)
{
    fflush(NULL);
    _exit(EXIT_FAILURE);
}

/* Called from exit, whose status must not hide another thread's error. Either that thread sees
 * process.exiting, or this one sees process.reported. */
static void note_exit(void)
{
    process.exiting = true;
    if (thread.failing || !process.failing)
        return;
    if (process.reported)
        abandon_exit();
    stand_still();
}

/* Prints the error, calls the error callbacks and exits. When threads fail together, the first one
 * does this and the others stand still. `call` is null where no directive or routine is at fault. */
static _Noreturn void fail(const struct call *call, acc_error_t code, const char *format, ...)
{
    bool again = thread.failing;
    thread.failing = true;
    if (atomic_exchange(&process.failing, true) && !again)
        stand_still();

    struct call nowhere = routine_call(NULL);
    if (!call)
        call = &nowhere;
    char message[4096];
    int length = snprintf(message, sizeof message, "%serror: ", say_place(call).text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + length, sizeof message - length, format, arguments);
    va_end(arguments);

    fflush(stdout);
    fprintf(stderr, "gangway: %s\n", message);
    if (!again)
        send_error_event(call, code, message);
    process.reported = true;
    if (again || process.exiting)
        abandon_exit();
    exit(EXIT_FAILURE);
}

/* realloc for the runtime's own records: the result is never null. */
static void *resize(void *memory, size_t count, size_t size)
{
    void *result = reallocarray(memory, count ? count : 1, size);
    if (!result)
        fail(NULL, acc_error_out_of_memory, "out of host memory");
    return result;
}

static void *new_zeroed(size_t count, size_t size)
{
    return memset(resize(NULL, count, size), 0, count * size);
}

static _Noreturn void fail_newer_format(const struct call *call, const char *file, int format)
{
    fail(call, acc_error_other,
         "%s was compiled to object format %d, but the runtime in use reads only up to "
         "format %d; link the program and its libraries again with the newer Gangway",
         file, format, GW_FORMAT);
}
