/* Places in the program, numbered so that a cell can hold two. */

/* Those past the limit share a place that races with nothing. */
enum { UNKNOWN_PLACE = 1, PLACE_LIMIT = 1 << PLACE_BITS };

static gw_place unknown_place = {.file = "(unknown)", .flags = GW_UNSHARED, .id = UNKNOWN_PLACE};
static gw_place *places[PLACE_LIMIT] = {&unknown_place, &unknown_place};
static unsigned place_count = UNKNOWN_PLACE + 1;

static gw_place *numbered(gw_place *place)
{
    if (!place->id && place_count == PLACE_LIMIT)
        place->id = UNKNOWN_PLACE;
    else if (!place->id)
        places[place->id = place_count++] = place;
    return place;
}

/* `key` is a return address, or a directive's site. */
static gw_place *place_for(const void *key)
{
    static struct table known;
    static gw_place *recent[1024];
    gw_place **slot = &recent[(uintptr_t)key % COUNT_OF(recent)];
    if (*slot && (*slot)->caller == key)
        return *slot;
    gw_place *place = table_floor(&known, (uintptr_t)key);
    if (!place || place->caller != key) {
        place = numbered(new_zeroed(1, sizeof *place));
        place->caller = key;
        table_insert(&known, (uintptr_t)key, place);
    }
    return *slot = place;
}

static gw_place *place_of_call(const struct call *call)
{
    gw_place *place = place_for(call->site ? (const void *)call->site : checking.caller);
    if (call->site && !place->file) {
        place->file = call->site->file;
        place->line = call->site->line;
        place->flags = is_in_fortran(call->site) ? GW_IN_FORTRAN : 0;
    }
    place->detail = call->routine;
    return place;
}

/* The first line that a command prints, which the caller frees; or null. */
static char *first_line_of(char *const command[])
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return NULL;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    bool started = posix_spawnp(&child, command[0], &actions, NULL, command, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    char *line = NULL;
    size_t room = 0;
    FILE *output = fdopen(ends[0], "r");
    if (output && getline(&line, &room, output) <= 0) {
        free(line);
        line = NULL;
    }
    output ? fclose(output) : close(ends[0]);
    if (started)
        waitpid(child, NULL, 0);
    return line;
}

/* Debug information has whole paths, where directives have the names that the compiler was given. */
static const char *without_working_folder(const char *path)
{
    char folder[PATH_MAX];
    size_t length = getcwd(folder, sizeof folder) ? strlen(folder) : 0;
    return length && strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

static void find_line(gw_place *place)
{
    Dl_info symbol;
    struct link_map *module;
    place->file = place->detail ? place->detail : unknown_place.file;
    if (!dladdr1(place->caller, &symbol, (void **)&module, RTLD_DL_LINKMAP))
        return;
    struct phrase path = *module->l_name ? phrase("%s", module->l_name) : phrase("/proc/%d/exe", (int)getpid());
    struct phrase offset = phrase("0x%" PRIxPTR, (uintptr_t)place->caller - 1 - module->l_addr);
    char *answer = first_line_of((char *[]){"addr2line", "-e", path.text, offset.text, NULL});
    char *colon = answer ? strrchr(answer, ':') : NULL;
    if (colon && (place->line = atoi(colon + 1)) > 0) {
        *colon = '\0';
        place->file = strdup(without_working_folder(answer));
        place->flags |= is_in_fortran(&(gw_site){.file = answer}) ? GW_IN_FORTRAN : 0;
    } else if (!place->detail) {
        place->file = strdup(phrase("%s+%s", symbol.dli_fname, offset.text).text);
    }
    free(answer);
}

/* The place, with its file and line known if they can be. */
static gw_place *located(gw_place *place)
{
    int user_errno = errno;
    if (!place->file)
        find_line(place);
    errno = user_errno;
    return place;
}
