/* Errors and traces: all that the runtime prints. */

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

static _Noreturn void fail_other_format(const struct call *call, const char *file, int format)
{
    fail(call, acc_error_other,
         "%s was compiled to object format %d, but the runtime in use has format %d\n"
         "  rebuild the program and its libraries with one release of Gangway",
         file, format, GW_FORMAT);
}
