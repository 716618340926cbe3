/* A small test framework. Each case runs in a process of its own: the program lists its cases when
 * given no argument, and runs the one that it is given. */
#ifndef CHECK_H
#define CHECK_H

struct test_case {
    const char *name;
    const char *settings; /* NAME=VALUE words */
    int status;           /* the exit status expected */
    const char *pattern;  /* a regular expression for the whole of standard error */
    void (*run)(void);
    struct test_case *next;
};

void add_case(struct test_case *test);
_Noreturn void check_failed(const char *file, int line, const char *text);
void check_equal(const char *file, int line, const char *text, long long got, long long want);

#define CASE(name, settings, status, pattern)                                                      \
    static void test_##name(void);                                                                 \
    __attribute__((constructor)) static void add_##name(void)                                      \
    {                                                                                              \
        static struct test_case test = {#name, settings, status, pattern, test_##name, 0};         \
        add_case(&test);                                                                           \
    }                                                                                              \
    static void test_##name(void)

#define DISCRETE "ACC_DEVICE_TYPE=discrete "
#define TEST(name, settings) CASE(name, settings, 0, "")
#define FAILS(name, settings, pattern) CASE(name, settings, 1, "gangway: " pattern "\\n")

#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition))
#define EQUAL(got, want) check_equal(__FILE__, __LINE__, #got, (long long)(got), (long long)(want))

/* A number below `limit`, from a sequence that seed_random fixes. */
void seed_random(unsigned long long seed);
int random_below(int limit);

#endif
