/* Environment variables. Space around a value is ignored, and an empty one counts as unset. */

/* The caller frees the result, which is null if the variable is unset. */
static char *text_setting(const char *name)
{
    const char *value = getenv(name);
    if (!value)
        return NULL;
    while (isspace((unsigned char)*value))
        value++;
    size_t length = strlen(value);
    while (length > 0 && isspace((unsigned char)value[length - 1]))
        length--;
    return length ? memcpy(new_zeroed(length + 1, 1), value, length) : NULL;
}

static int number_setting(const char *name, int least, int most, int unset)
{
    char *text = text_setting(name), *end;
    if (!text)
        return unset;
    long long number = strtoll(text, &end, 10);
    struct phrase given = phrase("%s", text);
    bool valid = *end == '\0' && number >= least && number <= most;
    free(text);
    if (!valid)
        fail(NULL, acc_error_invalid_argument, "%s is '%s', but must be a whole number from %d to %d",
             name, given.text, least, most);
    return (int)number;
}
