/* Cases for joining programs, and for the cache of their binaries. */
#include <sys/wait.h>

TEST(programs_are_joined_once_each, "")
{
    static gw_program a, b, c;
    static const int both[] = {0, 1};
    static const gw_routine in_a = {.program = &a}, refused = {.program = &c, .refusal = "no"};
    static const gw_routine leaf = {.program = &b, .needs = {GW_USES_LOCK, 100}};
    static const gw_routine in_b = {.program = &b, .needs = {GW_USES_LOG, 20, 2, both}};
    static const gw_import of_a[] = {
        {"f", "F", &in_b, NULL}, {"g", "G", &leaf, NULL}, {"h", "H", &refused, NULL}, {"i", "I", NULL, NULL}};
    static const gw_import of_b[] = {{"j", "J", &in_a, NULL}, {"g", "G", &leaf, NULL}};
    a = (gw_program){.format = GW_FORMAT, .prelude = "pa", .routines = "ra", .kernels = "ka", .import_count = 4,
                     .imports = of_a, .global_count = 2, .table_macro = "TA"};
    b = (gw_program){.format = GW_FORMAT, .flags = GW_NO_CONTRACTION, .prelude = "pa", .complex_prelude = "cb",
                     .routines = "rb", .kernels = "kb", .import_count = 2, .imports = of_b, .table_macro = "TB"};
    struct joined joined = join_programs(NULL, &a);
    struct gpu_source source = joined_source(NULL, &joined);
    CHECK(strcmp(source.text, "#define F 1\n#define G 1\n#define TA 0\n#define J 1\n#define G 1\n#define TB 3\n"
                              "pa\ncb\nra\nrb\nka\n") == 0);
    EQUAL(source.flags, GW_NO_CONTRACTION);

    struct walk walk = {0};
    struct total_needs needs = walk_imports(&walk, &a, &(gw_needs){0, 3, 2, both});
    CHECK(needs.flags == (GW_USES_LOCK | GW_USES_LOG) && needs.stack == 123 && !walk.cycle && !walk.unusable);
    free(walk.visits);
    free((char *)source.text);
    free(joined.programs);
}

TEST(a_cycle_that_uses_the_stack_gets_an_open_one, "")
{
    static gw_program program;
    static const int first[] = {0};
    static const gw_routine routine = {.program = &program, .needs = {0, 20, 1, first}};
    static const gw_import import = {"f", "F", &routine, NULL};
    static const gw_kernel kernel = {.needs = {0, 0, 1, first}};
    program = (gw_program){.format = GW_FORMAT, .platform = GW_CUDA, .kernel_count = 1, .kernel_table = &kernel, .import_count = 1, .imports = &import};
    static struct gpu_state gpu = {.open_stack_bytes = 1000};
    struct call call = {.device = &(struct device){.gpu = &gpu}};
    struct module *module = module_of(&call, &program);
    check_kernel(&call, module, 0);
    EQUAL(module->kernels[0].needs.flags, GW_RECURSES | GW_OPEN_STACK | GW_USES_LOG);
    EQUAL(module->kernels[0].needs.stack, 1024);
}

static char some_binary[] = "a binary";

static bool is_cached(const char *key)
{
    struct binary binary = cached_binary(key);
    CHECK(!binary.bytes || (binary.size == sizeof some_binary && !strcmp(binary.bytes, some_binary)));
    bool found = binary.bytes;
    free(binary.bytes);
    return found;
}

static bool can_cache(const char *key)
{
    cache_binary(key, (struct binary){some_binary, sizeof some_binary});
    return is_cached(key);
}

static void use_cache_below_scratch(const char *variable, const char *folder)
{
    setenv(variable, phrase("%s/%s", getenv("SCRATCH"), folder).text, 1);
}

TEST(any_damage_to_a_cached_binary_is_noticed, "")
{
    use_cache_below_scratch("GANGWAY_CACHE", "new/cache");
    char path[PATH_MAX], other[PATH_MAX];
    CHECK(!is_cached("key") && can_cache("key") && find_cache_file("key", path) && find_cache_file("kez", other));
    CHECK(link(path, other) == 0 && !is_cached("kez"));

    int file = open(path, O_RDWR);
    off_t size = lseek(file, 0, SEEK_END);
    for (off_t at = 0; at < size; at++) {
        char byte;
        CHECK(pread(file, &byte, 1, at) == 1 && pwrite(file, &(char){byte ^ 0x40}, 1, at) == 1);
        CHECK(!is_cached("key"));
        CHECK(pwrite(file, &byte, 1, at) == 1 && is_cached("key"));
    }
    for (off_t length = size + 1; length >= 0; length--)
        CHECK(ftruncate(file, length) == 0 && is_cached("key") == (length == size));
    CHECK(can_cache("key"));
}

TEST(a_cache_that_cannot_be_written_is_done_without, "")
{
    put("file", "");
    use_cache_below_scratch("GANGWAY_CACHE", "file");
    CHECK(!can_cache("key"));

    use_cache_below_scratch("GANGWAY_CACHE", "full");
    struct rlimit limit;
    EQUAL(getrlimit(RLIMIT_FSIZE, &limit), 0);
    EQUAL(setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, limit.rlim_max}), 0);
    CHECK(!can_cache("key"));
    EQUAL(setrlimit(RLIMIT_FSIZE, &limit), 0);
    CHECK(can_cache("key"));
}

TEST(the_cache_is_where_the_environment_says, "GANGWAY_CACHE=/own XDG_CACHE_HOME=/xdg HOME=/home")
{
    const char *variables[] = {"GANGWAY_CACHE", "XDG_CACHE_HOME", "HOME"};
    const char *folders[] = {"/own", "/xdg/gangway", "/home/.cache/gangway"};
    char path[PATH_MAX];
    for (int i = 0; i < COUNT_OF(variables); i++) {
        CHECK(find_cache_file("a", path) && !strcmp(path, phrase("%s/kernels/af63dc4c8601ec8c", folders[i]).text));
        setenv(variables[i], "", 1);
    }
    CHECK(!find_cache_file("a", path));
}

TEST(many_processes_write_one_binary, "")
{
    use_cache_below_scratch("GANGWAY_CACHE", "cache");
    for (int child = 0; child < 4; child++) {
        if (fork() != 0)
            continue;
        for (int round = 0; round < 100; round++)
            CHECK(can_cache("key"));
        _exit(0);
    }
    for (int child = 0, status; child < 4; child++)
        CHECK(wait(&status) > 0 && status == 0);
}
