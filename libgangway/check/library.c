/* The C library's functions that read or write the program's buffers. The driver has the linker wrap each
 * function that wrapped.txt lists. */

#define WRAPPER(result, name, parameters)                                                          \
    extern result __real_##name parameters;                                                        \
    EXPORTED result __wrap_##name parameters

static void *watch_move(const void *caller, void *to, const void *from, size_t bytes)
{
    watch_range(caller, from, bytes, COPIES);
    watch_range(caller, to, bytes, WRITES);
    return memmove(to, from, bytes);
}

WRAPPER(void *, memcpy, (void *to, const void *from, size_t bytes))
{
    return watch_move(CALLER, to, from, bytes);
}

WRAPPER(void *, memmove, (void *to, const void *from, size_t bytes))
{
    return watch_move(CALLER, to, from, bytes);
}

WRAPPER(void *, memset, (void *to, int byte, size_t bytes))
{
    watch_range(CALLER, to, bytes, WRITES);
    return memset(to, byte, bytes);
}

/* Clang calls these in place of its built-in forms. */
EXPORTED __typeof__(__wrap_memcpy) __tsan_memcpy __attribute__((alias("__wrap_memcpy")));
EXPORTED __typeof__(__wrap_memmove) __tsan_memmove __attribute__((alias("__wrap_memmove")));
EXPORTED __typeof__(__wrap_memset) __tsan_memset __attribute__((alias("__wrap_memset")));

WRAPPER(int, memcmp, (const void *a, const void *b, size_t bytes))
{
    watch_range(CALLER, a, bytes, COPIES);
    watch_range(CALLER, b, bytes, COPIES);
    return memcmp(a, b, bytes);
}

static void watch_string(const void *caller, const char *text, enum access access)
{
    watch_range(caller, text, strlen(text) + 1, access);
}

WRAPPER(size_t, strlen, (const char *text))
{
    watch_string(CALLER, text, READS);
    return strlen(text);
}

WRAPPER(int, strcmp, (const char *a, const char *b))
{
    watch_string(CALLER, a, READS);
    watch_string(CALLER, b, READS);
    return strcmp(a, b);
}

WRAPPER(char *, strcpy, (char *to, const char *from))
{
    return watch_move(CALLER, to, from, strlen(from) + 1);
}

WRAPPER(void, qsort, (void *items, size_t count, size_t size, int (*compare)(const void *, const void *)))
{
    watch_range(CALLER, items, count * size, COPIES);
    watch_range(CALLER, items, count * size, WRITES);
    __real_qsort(items, count, size, compare);
}

WRAPPER(size_t, fwrite, (const void *from, size_t size, size_t count, FILE *stream))
{
    watch_range(CALLER, from, size * count, READS);
    return __real_fwrite(from, size, count, stream);
}

WRAPPER(size_t, fread, (void *to, size_t size, size_t count, FILE *stream))
{
    count = __real_fread(to, size, count, stream);
    watch_range(CALLER, to, size * count, WRITES);
    return count;
}

WRAPPER(ssize_t, write, (int file, const void *from, size_t bytes))
{
    watch_range(CALLER, from, bytes, READS);
    return __real_write(file, from, bytes);
}

WRAPPER(ssize_t, read, (int file, void *to, size_t bytes))
{
    ssize_t count = __real_read(file, to, bytes);
    watch_range(CALLER, to, count > 0 ? (size_t)count : 0, WRITES);
    return count;
}

WRAPPER(int, puts, (const char *text))
{
    watch_string(CALLER, text, READS);
    return __real_puts(text);
}

WRAPPER(int, fputs, (const char *text, FILE *stream))
{
    watch_string(CALLER, text, READS);
    return __real_fputs(text, stream);
}

WRAPPER(char *, fgets, (char *to, int room, FILE *stream))
{
    char *line = __real_fgets(to, room, stream);
    if (line)
        watch_string(CALLER, line, WRITES);
    return line;
}

/* Watches the variables that a call of scanf has stored. Of a string, that is only the first character. */
static int watch_scan(const void *caller, int stored, const char *format, va_list arguments)
{
    for (int left = stored; left > 0 && (format = strchr(format, '%')) && !strchr(format, '$');) {
        bool skipped = *++format == '*' || *format == '%';
        format += strspn(format, "*0123456789'");
        size_t modifiers = strspn(format, "hlLjztm"), bytes = 1;
        char conversion = format[modifiers];
        if (conversion && strchr("diuoxXn", conversion))
            bytes = *format == 'h' ? 3 - modifiers : modifiers ? 8 : 4;
        else if (conversion && strchr("aefgAEFG", conversion))
            bytes = *format == 'L' ? sizeof(long double) : modifiers ? 8 : 4;
        format += modifiers + (conversion != '\0');
        if (!skipped)
            watch_range(caller, va_arg(arguments, void *), bytes, WRITES);
        left -= !skipped && conversion != 'n';
        if (conversion == '[')
            break;
    }
    return stored;
}

#define SCANNER(name, scan, source)                                                                \
    extern int __##scan##_##name(source, const char *, va_list) __asm__(#scan);                    \
    EXPORTED int __wrap_##name(source from, const char *format, ...)                               \
    {                                                                                              \
        va_list arguments, again;                                                                  \
        va_start(arguments, format);                                                               \
        va_copy(again, arguments);                                                                 \
        int stored = watch_scan(CALLER, __##scan##_##name(from, format, arguments), format, again); \
        va_end(again);                                                                             \
        va_end(arguments);                                                                         \
        return stored;                                                                             \
    }
SCANNER(__isoc99_fscanf, __isoc99_vfscanf, FILE *)
SCANNER(__isoc99_sscanf, __isoc99_vsscanf, const char *)

WRAPPER(void, free, (void *memory))
{
    if (memory && is_on_device((uintptr_t)memory)) {
        examine_access(NULL, CALLER, (uintptr_t)memory, 1, WRITES);
        return;
    }
    watch_free(CALLER, (uintptr_t)memory, memory ? malloc_usable_size(memory) : 0);
    free(memory);
}

/* Whether it moves is the allocator's choice, so a mapped block is a fault either way. */
WRAPPER(void *, realloc, (void *memory, size_t bytes))
{
    watch_free(CALLER, (uintptr_t)memory, memory ? malloc_usable_size(memory) : 0);
    return __real_realloc(memory, bytes);
}

WRAPPER(int, munmap, (void *memory, size_t bytes))
{
    watch_free(CALLER, (uintptr_t)memory, bytes);
    return munmap(memory, bytes);
}
