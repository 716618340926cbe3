#include "driver.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

struct driver_api cu;

void open_driver(void)
{
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    CHECK(library);
#define X(name, suffix, parameters) CHECK((cu.name = (CUresult(*) parameters)dlsym(library, #name suffix)));
    CUDA_FUNCTIONS(X)
    MORE_FUNCTIONS(X)
#undef X
    OK(cuInit(0));
}

CUcontext use_gpu(int number)
{
    CUcontext context;
    open_driver();
    OK(cuDevicePrimaryCtxRetain(&context, number));
    OK(cuCtxSetCurrent(context));
    return context;
}

const void *kernels_image(size_t *size)
{
    static char image[1 << 20];
    FILE *file = fopen(getenv("KERNELS"), "r");
    CHECK(file);
    *size = fread(image, 1, sizeof image, file);
    CHECK(feof(file));
    fclose(file);
    return image;
}

CUfunction find_kernel(const char *name)
{
    size_t size;
    CUmodule module;
    CUfunction kernel;
    OK(cuModuleLoadData(&module, kernels_image(&size)));
    OK(cuModuleGetFunction(&kernel, module, name));
    return kernel;
}

CUresult launch(CUfunction kernel, CUstream stream, unsigned blocks, unsigned threads, CUdeviceptr first,
                CUdeviceptr second)
{
    void *arguments[] = {&first, &second};
    return cu.cuLaunchKernel(kernel, blocks, 1, 1, threads, 1, 1, 0, stream, arguments, NULL);
}
