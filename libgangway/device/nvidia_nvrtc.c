/* Finding NVRTC and compiling with it. probe/cubin.c shares this file, so it uses nothing of the core.
 *
 * Versions are written as CUDA writes them: 12090 is 12.9. Architectures are 90 for sm_90. */

#include <dlfcn.h>
#include <glob.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cuda_nvrtc.h"

enum { NVRTC_ARCHITECTURE_LIMIT = 128 };

struct nvrtc {
#define X(result, name, parameters) result(*name) parameters;
    NVRTC_FUNCTIONS(X)
#undef X
    const char *path;
    int version;
    int architecture_count, architectures[NVRTC_ARCHITECTURE_LIMIT]; /* ascending */
};

/* From best to worst. */
enum nvrtc_fit {
    NVRTC_FITS,
    NVRTC_NEWER_THAN_DRIVER,
    NVRTC_LACKS_ARCHITECTURE,
    NVRTC_MISSING
};

/* The search for an NVRTC, and the best one so far. */
struct nvrtc_choice {
    int architecture;
    int driver; /* the version of the driver that will load the result, or 0 to insist on a cubin */

    enum nvrtc_fit fit;
    struct nvrtc library;
    int target; /* below `architecture` when the driver must finish the job from PTX */
};

/* NVRTC opens its builtins by bare name, which works from outside the loader's path only if they are
 * loaded already. If they are not beside it, they may still be on that path. */
static void preload_nvrtc_builtins(const struct nvrtc *nvrtc)
{
    const char *slash = strrchr(nvrtc->path, '/');
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*slibnvrtc-builtins.so.%d.%d",
             slash ? (int)(slash + 1 - nvrtc->path) : 0, nvrtc->path, nvrtc->version / 1000,
             nvrtc->version % 1000 / 10);
    dlopen(path, RTLD_LAZY | RTLD_LOCAL);
}

/* The library stays loaded whatever the result, since the program may be using it too. */
static bool open_nvrtc(const char *path, struct nvrtc *nvrtc)
{
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        return false;
#define X(result, name, parameters)                                                                \
    if (!(nvrtc->name = (result(*) parameters)dlsym(library, #name)))                              \
        return false;
    NVRTC_FUNCTIONS(X)
#undef X
    int major = 0, minor = 0, count = 0;
    Dl_info place;
    if (nvrtc->nvrtcVersion(&major, &minor) || nvrtc->nvrtcGetNumSupportedArchs(&count) || count < 1 ||
        count > NVRTC_ARCHITECTURE_LIMIT || nvrtc->nvrtcGetSupportedArchs(nvrtc->architectures) ||
        !dladdr((void *)nvrtc->nvrtcVersion, &place))
        return false;
    nvrtc->path = place.dli_fname;
    nvrtc->version = 1000 * major + 10 * minor;
    nvrtc->architecture_count = count;
    return true;
}

static int newest_architecture_up_to(const struct nvrtc *nvrtc, int architecture)
{
    int newest = 0;
    for (int i = 0; i < nvrtc->architecture_count; i++)
        if (nvrtc->architectures[i] <= architecture)
            newest = nvrtc->architectures[i];
    return newest;
}

/* A driver loads cubins from any toolkit of its own major version, but PTX from no later minor one. */
static enum nvrtc_fit nvrtc_fit(const struct nvrtc_choice *choice, int version, int target)
{
    bool exact = target == choice->architecture;
    if (!target || (!exact && !choice->driver))
        return NVRTC_LACKS_ARCHITECTURE;
    if (choice->driver && (exact ? version / 1000 > choice->driver / 1000 : version > choice->driver))
        return NVRTC_NEWER_THAN_DRIVER;
    return NVRTC_FITS;
}

/* The directory is empty for the loader's own path, and otherwise ends in a slash. */
static void consider_nvrtc_in(struct nvrtc_choice *choice, const char *prefix, const char *directory)
{
    static const char *const versions[] = {".13", ".12", ".11.2", ""};
    for (size_t i = 0; i < sizeof versions / sizeof *versions && choice->fit != NVRTC_FITS; i++) {
        char path[PATH_MAX];
        struct nvrtc nvrtc;
        int length = snprintf(path, sizeof path, "%s%slibnvrtc.so%s", prefix, directory, versions[i]);
        if (length >= (int)sizeof path || !open_nvrtc(path, &nvrtc))
            continue;
        int target = newest_architecture_up_to(&nvrtc, choice->architecture);
        enum nvrtc_fit fit = nvrtc_fit(choice, nvrtc.version, target);
        if (fit < choice->fit) {
            choice->fit = fit;
            choice->library = nvrtc;
            choice->target = target;
        }
    }
}

static void consider_toolkit(struct nvrtc_choice *choice, const char *prefix)
{
    if (!prefix || !*prefix)
        return;
    consider_nvrtc_in(choice, prefix, "/lib64/");
    consider_nvrtc_in(choice, prefix, "/lib/");
}

/* Takes the first NVRTC that fits, or else the one that comes nearest. */
static void choose_nvrtc(struct nvrtc_choice *choice, int architecture, int driver)
{
    *choice = (struct nvrtc_choice){.architecture = architecture, .driver = driver, .fit = NVRTC_MISSING};
    consider_nvrtc_in(choice, "", "");
    consider_toolkit(choice, secure_getenv("CUDA_HOME"));
    consider_toolkit(choice, secure_getenv("CUDA_PATH"));
    consider_toolkit(choice, secure_getenv("CONDA_PREFIX"));
    consider_toolkit(choice, "/usr/local/cuda");
    consider_toolkit(choice, "/opt/cuda");
    glob_t others;
    if (choice->fit != NVRTC_FITS && glob("/usr/local/cuda-*", 0, NULL, &others) == 0) {
        for (size_t i = others.gl_pathc; i > 0; i--)
            consider_toolkit(choice, others.gl_pathv[i - 1]);
        globfree(&others);
    }
    if (choice->fit == NVRTC_FITS)
        preload_nvrtc_builtins(&choice->library);
}

/* Both pointers are from malloc, or null. The size of PTX counts its terminator. */
struct nvrtc_output {
    char *bytes;
    size_t size;
    nvrtcResult failure; /* 0 on success */
    char *log;
};

static nvrtcResult run_nvrtc(const struct nvrtc_choice *choice, nvrtcProgram program, bool exact, bool ptx)
{
    char architecture[64];
    snprintf(architecture, sizeof architecture, "--gpu-architecture=%s_%d", ptx ? "compute" : "sm",
             choice->target);
    const char *options[8] = {architecture, "--std=c++17", "--disable-warnings", "--generate-line-info"};
    int count = 4;
    if (exact)
        options[count++] = "--fmad=false";
    if (choice->library.version >= 11050)
        options[count++] = "--device-int128";
    /* Otherwise NVRTC starts the driver, and keeps a second copy of what we cache under ~/.nv. */
    if (choice->library.version >= 12090)
        options[count++] = "--no-cache";
    return choice->library.nvrtcCompileProgram(program, count, options);
}

static char *nvrtc_log(const struct nvrtc *nvrtc, nvrtcProgram program)
{
    size_t size = 0;
    char *log = nvrtc->nvrtcGetProgramLogSize(program, &size) ? NULL : calloc(size + 1, 1);
    if (log)
        nvrtc->nvrtcGetProgramLog(program, log);
    return log;
}

/* The choice must fit. `exact` forbids fused multiply-add. */
static struct nvrtc_output compile_cuda(const struct nvrtc_choice *choice, const char *text, bool exact,
                                        bool ptx)
{
    const struct nvrtc *nvrtc = &choice->library;
    nvrtcProgram program;
    struct nvrtc_output output = {.failure = nvrtc->nvrtcCreateProgram(&program, text, "gangway.cu", 0, NULL, NULL)};
    if (output.failure)
        return output;
    output.failure = run_nvrtc(choice, program, exact, ptx);
    if (!output.failure)
        output.failure = (ptx ? nvrtc->nvrtcGetPTXSize : nvrtc->nvrtcGetCUBINSize)(program, &output.size);
    if (!output.failure && !(output.bytes = malloc(output.size)))
        output.failure = NVRTC_ERROR_OUT_OF_MEMORY;
    if (!output.failure)
        output.failure = (ptx ? nvrtc->nvrtcGetPTX : nvrtc->nvrtcGetCUBIN)(program, output.bytes);
    if (output.failure)
        output.log = nvrtc_log(nvrtc, program);
    nvrtc->nvrtcDestroyProgram(&program);
    return output;
}
