/* Cases for printing the records of a kernel's log. */

#define INTEGER(value) {.kind = GW_INTEGER, .integer = (value)}
#define REAL(value) {.kind = GW_REAL, .real = (value)}
#define STRING(value) {.kind = GW_TEXT, .text = (value)}

static void expect_printed(int line, const char *want, const struct log_item *items, size_t count)
{
    gw_word words[64] = {0};
    size_t used = 1;
    for (const struct log_item *item = items; item < items + count; item++) {
        words[used++] = item->kind;
        size_t bytes = item->text ? strlen(item->text) + 1 : sizeof(gw_word);
        memcpy(&words[used], item->text ? item->text : item->kind == GW_REAL ? (void *)&item->real : &item->integer, bytes);
        used += (bytes + 7) / 8;
    }
    char got[256] = "";
    FILE *out = fmemopen(got, sizeof got, "w");
    struct log_record record = read_record(words, used);
    print_record(out, &record);
    fclose(out);
    free(record.items);
    if (strcmp(got, want) != 0)
        check_failed(__FILE__, line, got);
}

#define PRINTS(want, format, ...)                                                                  \
    do {                                                                                           \
        const struct log_item items[] = {STRING(format), __VA_ARGS__};                             \
        expect_printed(__LINE__, want, items, COUNT_OF(items));                                    \
    } while (0)

TEST(records_print_as_printf_would, "")
{
    PRINTS("100% sure", "100%% sure");
    PRINTS("-1 4294967295 255 -1 ffffffffffffffff", "%d %u %hhu %hd %zx", INTEGER(-1), INTEGER(-1), INTEGER(-1),
           INTEGER(65535), INTEGER(-1));
    PRINTS("5000000000 00042 +7  |0x1f", "%ld %05i %-+4d|%#x", INTEGER(5000000000), INTEGER(42), INTEGER(7), INTEGER(31));
    PRINTS("1.500000 2.50e+00 0.25 inf", "%f %.2le %Lg %g", REAL(1.5), REAL(2.5), REAL(0.25), REAL(1 / 0.0));
    PRINTS("  3.14|5   |2.000000", "%*.*f|%*d|%.*f", INTEGER(6), INTEGER(2), REAL(3.14159), INTEGER(-4), INTEGER(5),
           INTEGER(-1), REAL(2));
    PRINTS("12345678 %d ab x 0x10 (null)", "%s %s %.2s %c %p %s", STRING("12345678"), STRING("%d"), STRING("abc"),
           INTEGER('x'), INTEGER(16), INTEGER(0));
    PRINTS("b   1", "%2$s %1$*3$d", INTEGER(1), STRING("b"), INTEGER(3));
}

TEST(a_format_that_does_not_match_is_harmless, "")
{
    int target = 5;
    PRINTS("ab2", "a%nb%d", INTEGER((gw_word)&target), INTEGER(2));
    EQUAL(target, 5);
    PRINTS("%s %d %f %ls 4 %d", "%s %d %f %ls %d %d", INTEGER(8), REAL(1), STRING("x"), STRING("y"), INTEGER(4));
    PRINTS("%m %y %9$d 1 %", "%m %y %9$d %--------------d %", INTEGER(0), INTEGER(1));

    const gw_word unterminated[] = {0, GW_TEXT, -1};
    struct log_record record = read_record(unterminated, COUNT_OF(unterminated));
    EQUAL(record.count, 0);
    free(record.items);
}
