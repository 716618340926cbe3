/* Joining the device code of several files: which imports can be linked, what a kernel needs with all
 * that it calls, and the source to compile. */

/* A program and those that it imports from. It is the first of them. */
struct joined {
    const gw_program **programs;
    int count;
};

static int joined_index(const struct joined *joined, const gw_program *program)
{
    for (int i = 0; i < joined->count; i++)
        if (joined->programs[i] == program)
            return i;
    return -1;
}

/* Where a program's entries start in gw_header.table. With joined->count, the table's length. */
static int table_start(const struct joined *joined, int index)
{
    int start = 0;
    for (int i = 0; i < index; i++)
        start += 1 + joined->programs[i]->global_count;
    return start;
}

/* What a kernel or routine needs, with everything that it calls. */
struct total_needs {
    int flags;
    gw_word stack;
};

/* A depth-first walk of the routines that something calls in other files. */
struct walk {
    struct visit {
        const gw_routine *routine;
        struct total_needs needs;
        bool open; /* it is on the path to where the walk now is */
    } *visits;
    int count;
    const gw_import *unusable; /* the first import with no routine, or with a refusal */
    const gw_import *cycle;    /* the first that leads back to its caller */
};

static struct total_needs walk_imports(struct walk *walk, const gw_program *program, const gw_needs *needs);

/* Gives the import for a member of the family that another stands for. Its routine is null if the member has no version
 * for that, and a call that needs the member then stops the program. */
static gw_import member_import(const gw_import *family, const gw_member *member, int platform)
{
    for (int i = 0; i < member->version_count; i++) {
        const struct gw_member_version *version = &member->versions[i];
        if (version->routine->program->platform == platform && strcmp(version->family, family->macro) == 0)
            return (gw_import){family->name, version->name, version->routine, NULL};
    }
    return (gw_import){family->name, NULL, NULL, NULL};
}

static struct total_needs walk_import(struct walk *walk, const gw_import *import)
{
    const gw_routine *routine = import->routine;
    if (!routine || routine->refusal) {
        walk->unusable = walk->unusable ? walk->unusable : import;
        return (struct total_needs){0, 0};
    }
    for (int i = 0; i < walk->count; i++) {
        if (walk->visits[i].routine != routine)
            continue;
        if (walk->visits[i].open && !walk->cycle)
            walk->cycle = import;
        return walk->visits[i].needs;
    }
    int index = walk->count++;
    walk->visits = resize(walk->visits, walk->count, sizeof *walk->visits);
    walk->visits[index] = (struct visit){routine, {0, 0}, true};
    struct total_needs needs = walk_imports(walk, routine->program, &routine->needs);
    walk->visits[index] = (struct visit){routine, needs, false};
    return needs;
}

static struct total_needs walk_family(struct walk *walk, const gw_import *family, int platform)
{
    struct total_needs total = {0, 0};
    for (const gw_member *member = family->family->members; member; member = member->next) {
        gw_import import = member_import(family, member, platform);
        if (!import.routine)
            continue;
        struct total_needs needs = walk_import(walk, &import);
        total.flags |= needs.flags;
        total.stack = needs.stack > total.stack ? needs.stack : total.stack;
        if (walk->cycle == &import)
            walk->cycle = family;
    }
    return total;
}

static struct total_needs walk_imports(struct walk *walk, const gw_program *program, const gw_needs *needs)
{
    struct total_needs total = {needs->flags, needs->stack};
    for (int i = 0; i < needs->import_count; i++) {
        const gw_import *import = &program->imports[needs->imports[i]];
        struct total_needs callee =
            import->family ? walk_family(walk, import, program->platform) : walk_import(walk, import);
        total.flags |= callee.flags;
        if (needs->stack + callee.stack > total.stack)
            total.stack = needs->stack + callee.stack;
    }
    return total;
}

static bool allows_recursion(const gw_program *program)
{
    return program->platform == GW_CUDA;
}

/* Recursion that the platform lacks is left out, so that the file's other kernels still compile. */
static bool can_link(const gw_import *import)
{
    if (!import->routine || import->routine->refusal)
        return false;
    if (allows_recursion(import->routine->program))
        return true;
    struct walk walk = {0};
    walk_import(&walk, import);
    free(walk.visits);
    return !walk.cycle;
}

static bool same_text(const char *a, const char *b)
{
    return a == b || strcmp(a, b) == 0;
}

/* Each executable and shared library has its own copy of the preludes, and one source can have only one of each. */
static void check_preludes(const struct call *call, const gw_program *program, const struct joined *earlier)
{
    for (int i = 0; i < earlier->count; i++) {
        const gw_program *other = earlier->programs[i];
        bool both_complex = program->complex_prelude && other->complex_prelude;
        if (!same_text(program->prelude, other->prelude) ||
            (both_complex && !same_text(program->complex_prelude, other->complex_prelude)))
            fail(call, acc_error_other,
                 "the kernels of %s and %s were made by different builds of Gangway\n"
                 "  rebuild the program and its libraries with one release of Gangway",
                 program->file, other->file);
    }
}

static void join_import(struct joined *joined, const gw_import *import)
{
    if (!import->routine || joined_index(joined, import->routine->program) >= 0 || !can_link(import))
        return;
    joined->programs = resize(joined->programs, joined->count + 1, sizeof *joined->programs);
    joined->programs[joined->count++] = import->routine->program;
}

static const gw_member *first_member(const gw_import *import)
{
    return import->family ? import->family->members : NULL;
}

/* The caller frees its array of programs. */
static struct joined join_programs(const struct call *call, const gw_program *first)
{
    struct joined joined = {resize(NULL, 1, sizeof *joined.programs), 1};
    joined.programs[0] = first;
    for (int next = 0; next < joined.count; next++) {
        const gw_program *program = joined.programs[next];
        if (program->format != GW_FORMAT)
            fail_other_format(call, program->file, program->format);
        check_preludes(call, program, &(struct joined){joined.programs, next});
        for (int i = 0; i < program->import_count; i++) {
            const gw_import *import = &program->imports[i];
            join_import(&joined, import);
            for (const gw_member *member = first_member(import); member; member = member->next) {
                gw_import each = member_import(import, member, program->platform);
                join_import(&joined, &each);
            }
        }
    }
    return joined;
}

static void put_part(FILE *out, const char *text)
{
    if (text)
        fprintf(out, "%s\n", text);
}

static void define_import(FILE *out, const gw_import *import)
{
    if (!can_link(import))
        return;
    fprintf(out, "#define %s 1\n", import->macro);
    if (import->routine->needs.flags & GW_MAY_FAIL)
        fputs("#define GW_IMPORTS_MAY_FAIL 1\n", out);
}

/* A family's macro applies its argument to the name of each member. */
static void define_family(FILE *out, const gw_import *family, int platform)
{
    bool may_fail = false;
    fprintf(out, "#define %s(EACH)", family->macro);
    for (const gw_member *member = first_member(family); member; member = member->next) {
        gw_import import = member_import(family, member, platform);
        if (!can_link(&import))
            continue;
        fprintf(out, " EACH(%s)", import.macro);
        may_fail |= (import.routine->needs.flags & GW_MAY_FAIL) != 0;
    }
    fputs(may_fail ? "\n#define GW_IMPORTS_MAY_FAIL 1\n" : "\n", out);
}

/* The caller frees its text. */
static struct gpu_source joined_source(const struct call *call, const struct joined *joined)
{
    const gw_program *first = joined->programs[0];
    struct gpu_source source = {.file = first->file};
    const char *complex_prelude = NULL;
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        fail(call, acc_error_out_of_memory, "out of host memory");
    for (int i = 0; i < joined->count; i++) {
        const gw_program *program = joined->programs[i];
        source.flags |= program->flags;
        if (program->complex_prelude)
            complex_prelude = program->complex_prelude;
        for (int k = 0; k < program->import_count; k++) {
            if (program->imports[k].family)
                define_family(out, &program->imports[k], program->platform);
            else
                define_import(out, &program->imports[k]);
        }
        if (program->table_macro)
            fprintf(out, "#define %s %d\n", program->table_macro, table_start(joined, i));
    }
    put_part(out, first->prelude);
    put_part(out, complex_prelude);
    for (int i = 0; i < joined->count; i++)
        put_part(out, joined->programs[i]->routines);
    put_part(out, first->kernels);
    if (ferror(out) | fclose(out))
        fail(call, acc_error_out_of_memory, "out of host memory");
    source.text = text;
    return source;
}
