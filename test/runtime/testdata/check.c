#include "check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHECK_FAILED = 3 }; /* not the status of the runtime's own errors */

static struct test_case *cases;
static unsigned long long random_seed, random_state;

void add_case(struct test_case *test)
{
    test->next = cases;
    cases = test;
}

_Noreturn void check_failed(const char *file, int line, const char *text)
{
    fprintf(stderr, "%s:%d: failed with seed %llu: %s\n", file, line, random_seed, text);
    _Exit(CHECK_FAILED);
}

void check_equal(const char *file, int line, const char *text, long long got, long long want)
{
    if (got != want) {
        fprintf(stderr, "got %lld, want %lld\n", got, want);
        check_failed(file, line, text);
    }
}

void seed_random(unsigned long long seed)
{
    random_seed = random_state = seed;
}

int random_below(int limit)
{
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (int)((random_state >> 33) % (unsigned)limit);
}

int main(int argc, char **argv)
{
    for (const struct test_case *test = cases; test; test = test->next) {
        if (argc == 1) {
            printf("%s\t%s\t%d\t%s\n", test->name, test->settings, test->status, test->pattern);
        } else if (strcmp(test->name, argv[1]) == 0) {
            test->run();
            return 0;
        }
    }
    return argc == 1 ? 0 : CHECK_FAILED;
}
