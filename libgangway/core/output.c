/* Fortran's output statements in device code, which the program's own libgfortran carries out. So units, formats
 * and the order of lines are the host's. A CPU kernel hands over its items at once, and a GPU's come by the log. */

/* A statement, as far as its pieces have come. Its words are as gangway_offload.h says. */
struct statement {
    struct statement *next;
    gw_word ticket;
    gw_word *words;
    size_t count;
};

struct output_item {
    enum gw_output_role role;
    enum gw_log_item form;
    int kind;
    gw_word word; /* the value, or the length of the bytes */
    const char *bytes;
};

/* The part of libgfortran's st_parameter_dt that a write statement fills in, by GCC's ioparm.def. */
struct transfer_parameters {
    int32_t flags, unit;
    const char *file;
    int32_t line;
    size_t message_length;
    char *message;
    int32_t *status;
    int64_t record;
    void *size, *length, *internal_descriptor;
    const char *format;
    size_t format_length, advance_length;
    const char *advance;
    char *internal_unit;
    size_t internal_length;
    char rest[1024]; /* further specifiers, and the library's own state */
};
enum {
    IS_LIST_DIRECTED = 1 << 7, HAS_FORMAT = 1 << 12, HAS_ADVANCE = 1 << 13, HAS_INTERNAL_UNIT = 1 << 14,
    HAS_DEC_DEFAULTS = 1 << 27
};

typedef void statement_step(struct transfer_parameters *);
typedef void number_transfer(struct transfer_parameters *, const void *, int kind);
typedef void text_transfer(struct transfer_parameters *, const char *, size_t length);

#define WEAK __attribute__((weak))
extern WEAK statement_step _gfortran_st_write, _gfortran_st_write_done, _gfortran_st_flush;
extern WEAK number_transfer _gfortran_transfer_integer_write, _gfortran_transfer_logical_write,
    _gfortran_transfer_real_write, _gfortran_transfer_complex_write;
extern WEAK text_transfer _gfortran_transfer_character_write;
#undef WEAK

/* The references are weak for the sake of C programs, which may still load a library with Fortran in it. */
static void *from_libgfortran(const char *name)
{
    void *library = dlopen("libgfortran.so.5", RTLD_LAZY);
    void *function = library ? dlsym(library, name) : NULL;
    if (!function)
        fail(NULL, acc_error_other, "device code has a Fortran output statement, but libgfortran is not linked");
    return function;
}
#define GFORTRAN(name)                                                                             \
    (_gfortran_##name ? _gfortran_##name : (__typeof__(&_gfortran_##name))from_libgfortran("_gfortran_" #name))

static size_t words_for(size_t bytes)
{
    return bytes / sizeof(gw_word) + 1;
}

static struct output_item decode_tag(gw_word tag)
{
    return (struct output_item){.role = tag & 0xff, .form = tag >> 8 & 0xff, .kind = tag >> 16 & 0xff};
}

/* Reads the item at *at and moves past it. Gives false at the end, and at any damage. */
static bool next_item(const struct statement *statement, size_t *at, struct output_item *item)
{
    if (*at + 2 > statement->count)
        return false;
    *item = decode_tag(statement->words[*at]);
    item->word = statement->words[*at + 1];
    *at += 2;
    if (item->form == GW_TEXT) {
        item->bytes = (const char *)&statement->words[*at];
        *at += words_for((size_t)item->word);
    }
    return *at <= statement->count;
}

/* Stores a number as its kind has it in memory. One that is wider than a word came as its bytes. */
static void store_number(char *to, const struct output_item *item)
{
    double real;
    memcpy(&real, &item->word, sizeof real);
    if (item->form == GW_TEXT)
        memcpy(to, item->bytes, item->word < 16 ? (size_t)item->word : 16);
    else if (item->form == GW_REAL && item->kind == 4)
        memcpy(to, &(float){(float)real}, sizeof(float));
    else
        memcpy(to, &item->word, sizeof item->word); /* the low bytes come first */
}

/* Transfers a string, with the further parts of a concatenation that follow it. */
static void transfer_text(struct transfer_parameters *parameters, const struct statement *statement, size_t *at,
                          struct output_item part)
{
    char *text = NULL;
    size_t length = 0;
    size_t ahead = *at;
    do {
        *at = ahead;
        text = resize(text, length + (size_t)part.word, 1);
        memcpy(text + length, part.bytes, (size_t)part.word);
        length += (size_t)part.word;
    } while (next_item(statement, &ahead, &part) && part.role == GW_MORE_CHARACTERS);
    GFORTRAN(transfer_character_write)(parameters, text, length);
    free(text);
}

static void transfer_items(struct transfer_parameters *parameters, const struct statement *statement)
{
    struct output_item item;
    for (size_t at = 0; next_item(statement, &at, &item);) {
        _Alignas(16) char number[32] = {0};
        store_number(number, &item);
        if (item.role == GW_INTEGER_DATUM) {
            GFORTRAN(transfer_integer_write)(parameters, number, item.kind);
        } else if (item.role == GW_LOGICAL_DATUM) {
            GFORTRAN(transfer_logical_write)(parameters, number, item.kind);
        } else if (item.role == GW_REAL_DATUM) {
            GFORTRAN(transfer_real_write)(parameters, number, item.kind);
        } else if (item.role == GW_COMPLEX_DATUM && next_item(statement, &at, &item)) {
            store_number(number + (item.kind > 8 ? 16 : item.kind), &item);
            GFORTRAN(transfer_complex_write)(parameters, number, item.kind);
        } else if (item.role == GW_CHARACTERS) {
            transfer_text(parameters, statement, &at, item);
        }
    }
}

/* Fills in the specifiers, and gives the roles of the statement's items as bits. */
static unsigned read_specifiers(struct transfer_parameters *parameters, const struct statement *statement)
{
    unsigned roles = 0;
    struct output_item item;
    for (size_t at = 0; next_item(statement, &at, &item);) {
        roles |= 1u << (item.role & 31);
        switch (item.role) {
        case GW_SOURCE_FILE:
            parameters->file = item.bytes;
            break;
        case GW_SOURCE_LINE:
            parameters->line = (int32_t)item.word;
            break;
        case GW_UNIT:
            parameters->unit = (int32_t)item.word;
            break;
        case GW_INTERNAL_UNIT:
            parameters->flags |= HAS_INTERNAL_UNIT;
            parameters->unit = -1;
            parameters->internal_unit = (char *)(uintptr_t)item.word;
            break;
        case GW_INTERNAL_LENGTH:
            parameters->internal_length = (size_t)item.word;
            break;
        case GW_LIST_DIRECTED:
            parameters->flags |= IS_LIST_DIRECTED;
            break;
        case GW_DEC_DEFAULTS:
            parameters->flags |= HAS_DEC_DEFAULTS;
            break;
        case GW_FORMAT_TEXT:
            parameters->flags |= HAS_FORMAT;
            parameters->format = item.bytes;
            parameters->format_length = (size_t)item.word;
            break;
        case GW_ADVANCE:
            parameters->flags |= HAS_ADVANCE;
            parameters->advance = item.bytes;
            parameters->advance_length = (size_t)item.word;
            break;
        default:
            break;
        }
    }
    return roles;
}

/* exit closes libgfortran's units. So once a thread has come to a stop statement no other writes, and none that comes
 * to one too calls exit. */
static pthread_mutex_t output_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static bool has_stopped;
static pthread_t stopping_thread;

static void run_statement(const struct statement *statement)
{
    struct transfer_parameters parameters = {.file = ""};
    unsigned roles = read_specifiers(&parameters, statement);
    bool stops = roles >> GW_STOPS & 1;
    pthread_mutex_lock(&output_lock);
    bool is_late = has_stopped && !pthread_equal(stopping_thread, pthread_self());
    if (!is_late && roles >> GW_FLUSHES & 1) {
        GFORTRAN(st_flush)(&parameters);
    } else if (!is_late && roles & (1 << GW_UNIT | 1 << GW_INTERNAL_UNIT)) {
        GFORTRAN(st_write)(&parameters);
        transfer_items(&parameters, statement);
        GFORTRAN(st_write_done)(&parameters);
    }
    if (stops && !is_late) {
        has_stopped = true;
        stopping_thread = pthread_self();
    }
    pthread_mutex_unlock(&output_lock);
    if (stops && is_late)
        stand_still();
}

static void append_bytes(struct statement *statement, const void *bytes, size_t length, size_t words)
{
    statement->words = resize(statement->words, statement->count + words, sizeof(gw_word));
    memset(statement->words + statement->count, 0, words * sizeof(gw_word));
    if (length > 0)
        memcpy(statement->words + statement->count, bytes, length);
    statement->count += words;
}

static void append_word(struct statement *statement, gw_word word)
{
    append_bytes(statement, &word, sizeof word, 1);
}

static void finish_statement(struct statement *statement)
{
    run_statement(statement);
    free(statement->words);
    free(statement);
}

/* Takes a GW_WRITE record's words, of which there are at least two. `open` lists the unfinished statements. */
static void take_piece(struct statement **open, const gw_word *words, size_t count)
{
    gw_word ticket = words[0];
    bool is_last = words[1];
    struct statement **link = open;
    while (*link && (*link)->ticket != ticket)
        link = &(*link)->next;
    if (!*link) {
        *link = new_zeroed(1, sizeof **link);
        (*link)->ticket = ticket;
    }
    struct statement *statement = *link;
    append_bytes(statement, words + 2, (count - 2) * sizeof *words, count - 2);
    if (is_last) {
        *link = statement->next;
        finish_statement(statement);
    }
}

/* What CPU kernels call, as gangway_cpu.h declares it. Lists of arguments cannot be forwarded to the serving copy of
 * the runtime, and these need nothing of it. */

FOR_FORTRAN long __gangway_write(long earlier, long is_last, long count, ...)
{
    struct statement *statement = earlier ? (struct statement *)earlier : new_zeroed(1, sizeof *statement);
    va_list arguments;
    va_start(arguments, count);
    for (; count > 0; count--) {
        long tag = va_arg(arguments, long);
        append_word(statement, tag);
        enum gw_log_item form = decode_tag(tag).form;
        if (form == GW_TEXT) {
            const void *bytes = va_arg(arguments, const void *);
            size_t length = (size_t)va_arg(arguments, long);
            append_word(statement, (gw_word)length);
            append_bytes(statement, bytes, length, words_for(length));
        } else if (form == GW_REAL) {
            append_bytes(statement, &(double){va_arg(arguments, double)}, sizeof(double), 1);
        } else if (form == GW_BUFFER) {
            append_word(statement, (gw_word)(uintptr_t)va_arg(arguments, void *));
        } else {
            append_word(statement, va_arg(arguments, long));
        }
    }
    va_end(arguments);
    if (!is_last)
        return (long)statement;
    finish_statement(statement);
    return 0;
}

FOR_FORTRAN PRINTF_LIKE(2, 3) int __gangway_fprintf(int stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = vfprintf(stream == STDERR_FILENO ? stderr : stdout, format, arguments);
    va_end(arguments);
    return count;
}

FOR_FORTRAN int __gangway_fflush(int stream)
{
    return fflush(stream == STDERR_FILENO ? stderr : stdout);
}
