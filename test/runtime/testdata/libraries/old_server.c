/* A program whose runtime is of another release: its table starts with another format. */
#include <dlfcn.h>
#include <stddef.h>

static const size_t table = 1;
const size_t *const __gangway_runtime_1 = &table;

int main(int argc, char **argv)
{
    return argc == 2 && dlopen(argv[1], RTLD_NOW) ? 0 : 2;
}
