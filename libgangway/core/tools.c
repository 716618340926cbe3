/* Finding tools, and giving them the chance to register callbacks. */

#pragma weak acc_register_library
extern void GOMP_parallel(void (*)(void *), void *, unsigned, unsigned) __attribute__((weak));

/* Whether a tool is linked in or preloaded. libgomp has an acc_register_library too, which aborts.
 * It is known by its file's name, or when it is linked statically, by its neighbour. */
static bool has_linked_tool(void)
{
    if (!acc_register_library)
        return false;
    Dl_info tool = {.dli_fname = ""}, openmp = {0};
    dladdr((void *)acc_register_library, &tool);
    dladdr((void *)GOMP_parallel, &openmp);
    return strncmp(basename(tool.dli_fname), "libgomp", strlen("libgomp")) != 0 &&
           !(GOMP_parallel && tool.dli_fbase == openmp.dli_fbase);
}

typedef void tool_entry(acc_prof_reg, acc_prof_reg, acc_prof_lookup_func);

static void start_tool(tool_entry *entry)
{
    entry(serve_acc_callback_register, serve_acc_callback_unregister, serve_acc_prof_lookup);
}

static void start_tools(void)
{
    if (has_linked_tool())
        start_tool(acc_register_library);
    char *paths = text_setting("ACC_PROFLIB"), *rest = paths;
    for (const char *path; (path = strsep(&rest, ";"));) {
        if (!*path)
            continue;
        void *library = dlopen(path, RTLD_NOW);
        void *entry = library ? dlsym(library, "acc_register_library") : NULL;
        if (!entry)
            fail(NULL, acc_error_system, "cannot load the tool '%s' that ACC_PROFLIB names: %s", path,
                 dlerror());
        start_tool((tool_entry *)entry);
    }
    free(paths);
}
