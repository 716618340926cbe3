/* The driver API as a program or a library of its own would call it. */
#ifndef DRIVER_H
#define DRIVER_H

#include <stddef.h>
#include <stdint.h>

#include "check.h"
#include "device/cuda_api.h"

#define MORE_FUNCTIONS(X)                                                                          \
    X(cuCtxGetDevice, "", (CUdevice *))                                                            \
    X(cuDevicePrimaryCtxReset, "_v2", (CUdevice))                                                  \
    X(cuEventElapsedTime, "_v2", (float *, CUevent, CUevent))                                      \
    X(cuMemGetInfo, "_v2", (size_t *, size_t *))

extern struct driver_api {
#define X(name, suffix, parameters) CUresult(*name) parameters;
    CUDA_FUNCTIONS(X)
    MORE_FUNCTIONS(X)
#undef X
} cu;

#define OK(call) EQUAL(cu.call, CUDA_SUCCESS)

/* Fills in `cu`, and starts the driver. */
void open_driver(void);

/* Makes a device's primary context current. */
CUcontext use_gpu(int number);

/* The bytes of the file that KERNELS names, which is kernels.cu compiled. */
const void *kernels_image(size_t *size);

/* Loads one of those kernels into the current context. */
CUfunction find_kernel(const char *name);

/* Queues a kernel whose parameters are one or two pointers. */
CUresult launch(CUfunction kernel, CUstream stream, unsigned blocks, unsigned threads, CUdeviceptr first,
                CUdeviceptr second);

#endif
