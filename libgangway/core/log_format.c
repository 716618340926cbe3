/* Prints a record of a gw_log with the C library's printf, one conversion at a time. A record's format
 * is the user's and may not match its items, so the C library only sees conversions built here. */

struct log_item {
    gw_word kind; /* enum gw_log_item */
    gw_word integer;
    double real;
    const char *text;
};

struct log_record {
    int kind; /* enum gw_log_kind */
    struct log_item *items;
    size_t count;
    size_t next; /* the item that the next conversion takes */
};

/* The record's texts point into `words`, and the caller frees its items. Reading stops at any damage. */
static struct log_record read_record(const gw_word *words, size_t count)
{
    struct log_record record = {(int)(words[0] >> 32), resize(NULL, count, sizeof *record.items), 0, 1};
    for (size_t at = 1; at + 1 < count; at += 2) {
        struct log_item item = {.kind = words[at], .integer = words[at + 1]};
        memcpy(&item.real, &words[at + 1], sizeof item.real);
        if (item.kind == GW_TEXT) {
            item.text = (const char *)&words[at + 1];
            size_t room = (count - at - 1) * sizeof *words, length = strnlen(item.text, room);
            if (length == room)
                break;
            at += length / sizeof *words;
        }
        record.items[record.count++] = item;
    }
    return record;
}

static int read_digits(const char **cursor)
{
    long long number = 0;
    for (; isdigit((unsigned char)**cursor); ++*cursor)
        number = number > INT_MAX ? number : number * 10 + (**cursor - '0');
    return number > INT_MAX ? INT_MAX : (int)number;
}

/* Reads the `2$` that names an argument, and gives 0 if there is none. */
static size_t read_position(const char **cursor)
{
    const char *end = *cursor;
    int position = read_digits(&end);
    if (*end != '$' || position == 0)
        return 0;
    *cursor = end + 1;
    return (size_t)position;
}

static const struct log_item *take_item(struct log_record *record, size_t position)
{
    size_t index = position ? position : record->next++;
    return index < record->count ? &record->items[index] : NULL;
}

/* Reads a width or a precision. */
static int read_amount(const char **cursor, struct log_record *record)
{
    if (**cursor != '*')
        return read_digits(cursor);
    ++*cursor;
    const struct log_item *item = take_item(record, read_position(cursor));
    return item && item->kind == GW_INTEGER ? (int)item->integer : 0;
}

struct conversion {
    char flags[8];
    int width, precision; /* a precision below 0 is none */
    char length[3];
    char letter;
};

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

/* Gives false if the item does not suit the conversion. */
static bool print_item(FILE *out, const struct conversion *c, const struct log_item *item)
{
    char format[24];
#define PRINT(length, value)                                                                       \
    (snprintf(format, sizeof format, "%%%s*.*%s%c", c->flags, length, c->letter),                  \
     fprintf(out, format, c->width, c->precision, value), true)
    bool is_integer = item->kind == GW_INTEGER, is_long = c->length[0] && c->length[0] != 'h';
    if (strchr("diouxXbB", c->letter) && is_integer)
        return is_long ? PRINT("ll", item->integer) : PRINT(c->length, (int)item->integer);
    if (strchr("aAeEfFgG", c->letter) && item->kind == GW_REAL)
        return PRINT("", item->real);
    if (c->letter == 'c' && is_integer)
        return PRINT(is_long ? "l" : "", (int)item->integer);
    if (c->letter == 'p' && is_integer)
        return PRINT("", (void *)(uintptr_t)item->integer);
    if (c->letter == 's' && !is_long && (item->text || (is_integer && !item->integer)))
        return PRINT("", item->text ? item->text : "(null)");
    return c->letter == 'n';
#undef PRINT
}

#pragma GCC diagnostic pop

/* Prints the conversion at `start`, as it is written if it cannot be carried out, and gives its end. */
static const char *print_conversion(FILE *out, const char *start, struct log_record *record)
{
    const char *cursor = start + 1;
    struct conversion c = {.precision = -1};
    size_t position = read_position(&cursor);
    for (; *cursor && strchr("-+ #0'", *cursor); cursor++)
        if (!strchr(c.flags, *cursor))
            c.flags[strlen(c.flags)] = *cursor;
    c.width = read_amount(&cursor, record);
    if (*cursor == '.') {
        cursor++;
        c.precision = read_amount(&cursor, record);
    }
    if (*cursor && strchr("hlLqjzt", *cursor))
        c.length[0] = *cursor++;
    if (*cursor && *cursor == c.length[0])
        c.length[1] = *cursor++;
    if ((c.letter = *cursor))
        cursor++;

    const struct log_item *item = NULL;
    if (c.letter == '%')
        fputc('%', out);
    else if (!c.letter || c.letter == 'm' || !(item = take_item(record, position)) ||
             !print_item(out, &c, item))
        fwrite(start, 1, cursor - start, out);
    return cursor;
}

static void print_record(FILE *out, struct log_record *record)
{
    const char *cursor = record->count > 0 && record->items[0].text ? record->items[0].text : "";
    flockfile(out);
    while (*cursor) {
        size_t plain = strcspn(cursor, "%");
        fwrite(cursor, 1, plain, out);
        cursor = cursor[plain] ? print_conversion(out, cursor + plain, record) : cursor + plain;
    }
    funlockfile(out);
}
