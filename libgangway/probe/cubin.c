/* Compiles CUDA source with NVRTC, exactly as the runtime would:
 *
 *     cubin ARCHITECTURE exact|fast SOURCE OUTPUT
 *
 * ARCHITECTURE is 90 for sm_90, and `exact` forbids fused multiply-add. An OUTPUT that ends in .ptx
 * gets PTX. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <err.h>

#include "../device/nvidia_nvrtc.c"

enum { EXIT_NO_NVRTC = 3, EXIT_NO_ARCHITECTURE = 4 };

static char *read_text(const char *path)
{
    char *text = NULL;
    size_t capacity = 0;
    FILE *file = fopen(path, "r");
    if (!file)
        err(EXIT_FAILURE, "%s", path);
    ssize_t length = getdelim(&text, &capacity, '\0', file);
    if (ferror(file))
        err(EXIT_FAILURE, "%s", path);
    fclose(file);
    return length < 0 ? "" : text;
}

static void write_bytes(const char *path, const char *bytes, size_t size)
{
    FILE *file = fopen(path, "w");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        err(EXIT_FAILURE, "%s", path);
}

int main(int count, char **arguments)
{
    char *end = NULL;
    long architecture = count == 5 ? strtol(arguments[1], &end, 10) : 0;
    if (architecture < 1 || architecture > INT_MAX || *end ||
        (strcmp(arguments[2], "exact") != 0 && strcmp(arguments[2], "fast") != 0))
        errx(EXIT_FAILURE, "usage: cubin ARCHITECTURE exact|fast SOURCE OUTPUT");
    bool exact = strcmp(arguments[2], "exact") == 0;
    const char *extension = strrchr(arguments[4], '.');
    bool ptx = extension && strcmp(extension, ".ptx") == 0;

    struct nvrtc_choice choice;
    choose_nvrtc(&choice, (int)architecture, 0);
    if (choice.fit == NVRTC_MISSING)
        errx(EXIT_NO_NVRTC, "NVRTC was not found");
    if (choice.fit != NVRTC_FITS)
        errx(EXIT_NO_ARCHITECTURE, "NVRTC %d.%d does not support sm_%ld", choice.library.version / 1000,
             choice.library.version % 1000 / 10, architecture);

    struct nvrtc_output output = compile_cuda(&choice, read_text(arguments[3]), exact, ptx);
    if (output.failure)
        errx(EXIT_FAILURE, "%s\n%s", choice.library.nvrtcGetErrorString(output.failure),
             output.log ? output.log : "");
    write_bytes(arguments[4], output.bytes, ptx ? strlen(output.bytes) : output.size);
    return EXIT_SUCCESS;
}
