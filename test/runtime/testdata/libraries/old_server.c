/* A program whose runtime is older than any real one: its table has no entries. */
#include <dlfcn.h>
#include <stddef.h>

static const size_t table = sizeof table;
const size_t *const __gangway_runtime_1 = &table;

int main(int argc, char **argv)
{
    return argc == 2 && dlopen(argv[1], RTLD_NOW) ? 0 : 2;
}
