/* The entry points, and how the copies of the runtime in one process become one.
 *
 * Every executable and library links a copy. Its entry points are hidden, and only forward through
 * the table that __gangway_runtime_1 points at. That symbol is STB_GNU_UNIQUE, so the dynamic linker
 * gives all copies the first definition, even between libraries opened with RTLD_LOCAL. It is bound
 * before any constructor runs. */

struct entry_table {
    size_t format; /* which comes first in every format */
#define FUNCTION(result, name, parameters, arguments) result(*name) parameters;
#define PROCEDURE(name, parameters, arguments) void(*name) parameters;
#include "entries.h"
#undef FUNCTION
#undef PROCEDURE
};

__attribute__((used)) static const struct entry_table own_entries = {
    GW_FORMAT,
#define FUNCTION(result, name, parameters, arguments) serve_##name,
#define PROCEDURE(name, parameters, arguments) serve_##name,
#include "entries.h"
#undef FUNCTION
#undef PROCEDURE
};

/* C has no way to ask for this binding. */
extern const struct entry_table *const __gangway_runtime_1 __attribute__((visibility("default")));
__asm__(".pushsection .data.rel.ro, \"aw\"\n"
        ".balign 8\n"
        ".globl __gangway_runtime_1\n"
        ".type __gangway_runtime_1, %gnu_unique_object\n"
        ".size __gangway_runtime_1, 8\n"
        "__gangway_runtime_1: .quad own_entries\n"
        ".popsection");

static _Noreturn void fail_other_runtime(void)
{
    fail(NULL, acc_error_other,
         "this process has loaded the runtimes of two releases\n"
         "  rebuild the program and its libraries with one release of Gangway");
}

#define ENTRY_POINT __attribute__((visibility("hidden")))
#define SERVER(name) (__gangway_runtime_1->format == GW_FORMAT ? (void)0 : fail_other_runtime(), __gangway_runtime_1->name)

#define FUNCTION(result, name, parameters, arguments)                                              \
    ENTRY_POINT result name parameters                                                             \
    {                                                                                              \
        CHECKED(checking.caller = __builtin_return_address(0));                                    \
        return SERVER(name) arguments;                                                             \
    }
#define PROCEDURE(name, parameters, arguments)                                                     \
    ENTRY_POINT void name parameters                                                               \
    {                                                                                              \
        CHECKED(checking.caller = __builtin_return_address(0));                                    \
        SERVER(name) arguments;                                                                    \
    }
#include "entries.h"
#undef FUNCTION
#undef PROCEDURE

#define OLD_SPELLING(old, name) ENTRY_POINT __typeof__(name) old __attribute__((alias(#name)))
OLD_SPELLING(acc_pcopyin, acc_copyin);
OLD_SPELLING(acc_present_or_copyin, acc_copyin);
OLD_SPELLING(acc_pcreate, acc_create);
OLD_SPELLING(acc_present_or_create, acc_create);
OLD_SPELLING(acc_async_wait, acc_wait);
OLD_SPELLING(acc_async_wait_all, acc_wait_all);
OLD_SPELLING(acc_prof_register, acc_callback_register);
OLD_SPELLING(acc_prof_unregister, acc_callback_unregister);

/* The dynamic linker never unloads the serving copy. Any other is a library that must stay too,
 * since the server keeps pointers to its sites, kernels and declared data. */
__attribute__((constructor(101))) static void join_process(void)
{
    Dl_info library;
    if (__gangway_runtime_1 == &own_entries)
        pthread_atfork(NULL, NULL, note_child);
    else if (dladdr(&own_entries, &library))
        dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}
