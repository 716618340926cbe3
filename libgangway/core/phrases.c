/* The words in which messages name places, devices, queues and data. */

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
