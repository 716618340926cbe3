/* The twins' way to the GPU: the driver API and NVRTC, with no header, no nvcc and none of Gangway. */
#include <dlfcn.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"

enum { PROCESSOR_COUNT = 16, MAJOR_VERSION = 75, MINOR_VERSION = 76 }; /* of CUdevice_attribute */
enum { NON_BLOCKING = 1 };                                             /* of CUstream_flags */

typedef unsigned long long address;

#define DRIVER_CALLS(CALL)                                                                         \
    CALL(cuInit, unsigned)                                                                         \
    CALL(cuDeviceGet, int *, int)                                                                  \
    CALL(cuDeviceGetAttribute, int *, int, int)                                                    \
    CALL(cuDevicePrimaryCtxRetain, void **, int)                                                   \
    CALL(cuCtxSetCurrent, void *)                                                                  \
    CALL(cuStreamCreate, void **, unsigned)                                                        \
    CALL(cuStreamSynchronize, void *)                                                              \
    CALL(cuModuleLoadData, void **, const void *)                                                  \
    CALL(cuModuleGetFunction, void **, void *, const char *)                                       \
    CALL(cuLaunchKernel, void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,       \
         unsigned, void *, void **, void **)                                                       \
    CALL(cuMemAlloc_v2, address *, size_t)                                                         \
    CALL(cuMemFree_v2, address)                                                                    \
    CALL(cuMemcpyHtoDAsync_v2, address, const void *, size_t, void *)                              \
    CALL(cuMemcpyDtoHAsync_v2, void *, address, size_t, void *)                                    \
    CALL(cuMemcpyDtoDAsync_v2, address, address, size_t, void *)

#define NVRTC_CALLS(CALL)                                                                          \
    CALL(nvrtcCreateProgram, void **, const char *, const char *, int, const char *const *,        \
         const char *const *)                                                                      \
    CALL(nvrtcCompileProgram, void *, int, const char *const *)                                    \
    CALL(nvrtcGetProgramLogSize, void *, size_t *)                                                 \
    CALL(nvrtcGetProgramLog, void *, char *)                                                       \
    CALL(nvrtcGetCUBINSize, void *, size_t *)                                                      \
    CALL(nvrtcGetCUBIN, void *, char *)                                                            \
    CALL(nvrtcDestroyProgram, void **)

#define DECLARE(name, ...) static int (*name)(__VA_ARGS__);
DRIVER_CALLS(DECLARE)
NVRTC_CALLS(DECLARE)

#define FIND(name, ...)                                                                            \
    if (!(name = dlsym(library, #name)))                                                           \
        errx(1, "%s", dlerror());

#define MUST(call)                                                                                 \
    do {                                                                                           \
        int status = (call);                                                                       \
        if (status != 0)                                                                           \
            errx(1, "%s gave error %d", #call, status);                                            \
    } while (0)

static int device;
static void *module, *stream;

static void load_libraries(void) {
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    if (!library)
        errx(1, "%s", dlerror());
    DRIVER_CALLS(FIND)
    if (!(library = dlopen("libnvrtc.so.13", RTLD_NOW)) && !(library = dlopen("libnvrtc.so.12", RTLD_NOW)))
        errx(1, "NVRTC 12 or 13 is needed: %s", dlerror());
    NVRTC_CALLS(FIND)
}

static int attribute(int which) {
    int value;
    MUST(cuDeviceGetAttribute(&value, which, device));
    return value;
}

static char *read_text(const char *path) {
    char *text = NULL;
    size_t room = 0;
    FILE *file = fopen(path, "r");
    if (!file || getdelim(&text, &room, '\0', file) < 0)
        err(1, "reading %s", path);
    fclose(file);
    return text;
}

static void load_twins(const char *path) {
    char *source = read_text(path), architecture[48];
    snprintf(architecture, sizeof architecture, "--gpu-architecture=sm_%d%d", attribute(MAJOR_VERSION),
             attribute(MINOR_VERSION));
    void *program;
    size_t bytes;
    MUST(nvrtcCreateProgram(&program, source, "twins.cu", 0, NULL, NULL));
    if (nvrtcCompileProgram(program, 1, (const char *[]){architecture}) != 0) {
        MUST(nvrtcGetProgramLogSize(program, &bytes));
        char *log = allocate(bytes);
        MUST(nvrtcGetProgramLog(program, log));
        errx(1, "%s", log);
    }
    MUST(nvrtcGetCUBINSize(program, &bytes));
    char *cubin = allocate(bytes);
    MUST(nvrtcGetCUBIN(program, cubin));
    MUST(nvrtcDestroyProgram(&program));
    MUST(cuModuleLoadData(&module, cubin));
    free(cubin);
    free(source);
}

void cuda_start(const char *twins_path, int device_number) {
    void *context;
    load_libraries();
    MUST(cuInit(0));
    MUST(cuDeviceGet(&device, device_number));
    MUST(cuDevicePrimaryCtxRetain(&context, device));
    MUST(cuCtxSetCurrent(context));
    MUST(cuStreamCreate(&stream, NON_BLOCKING));
    load_twins(twins_path);
}

int cuda_processors(void) { return attribute(PROCESSOR_COUNT); }

void *cuda_kernel(const char *name) {
    void *kernel;
    MUST(cuModuleGetFunction(&kernel, module, name));
    return kernel;
}

void cuda_launch(void *kernel, struct extent grid, struct extent block, void *argument) {
    MUST(cuLaunchKernel(kernel, grid.x, grid.y, 1, block.x, block.y, 1, 0, stream, &argument, NULL));
}

void cuda_wait(void) { MUST(cuStreamSynchronize(stream)); }

void *cuda_allocate(size_t bytes) {
    address memory;
    MUST(cuMemAlloc_v2(&memory, bytes));
    return (void *)memory;
}

void cuda_release(void *memory) { MUST(cuMemFree_v2((address)memory)); }

void cuda_upload(void *to, const void *from, size_t bytes) {
    MUST(cuMemcpyHtoDAsync_v2((address)to, from, bytes, stream));
    cuda_wait();
}

void cuda_download(void *to, const void *from, size_t bytes) {
    MUST(cuMemcpyDtoHAsync_v2(to, (address)from, bytes, stream));
    cuda_wait();
}

void cuda_copy(void *to, const void *from, size_t bytes) {
    MUST(cuMemcpyDtoDAsync_v2((address)to, (address)from, bytes, stream));
}
