/* The part of CUDA's driver API that the runtime uses, so that it builds without cuda.h. A test holds
 * each constant, signature and symbol against that header. Its enumerations are `unsigned` here. */

typedef unsigned CUresult;
typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st *CUcontext;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;

enum {
    CUDA_SUCCESS = 0,
    CUDA_ERROR_INVALID_VALUE = 1,
    CUDA_ERROR_OUT_OF_MEMORY = 2,
    CUDA_ERROR_NOT_INITIALIZED = 3,
    CUDA_ERROR_DEINITIALIZED = 4,
    CUDA_ERROR_STUB_LIBRARY = 34,
    CUDA_ERROR_DEVICE_UNAVAILABLE = 46,
    CUDA_ERROR_NO_DEVICE = 100,
    CUDA_ERROR_INVALID_DEVICE = 101,
    CUDA_ERROR_OPERATING_SYSTEM = 304,
    CUDA_ERROR_NOT_READY = 600,
    CUDA_ERROR_ILLEGAL_ADDRESS = 700,
    CUDA_ERROR_LAUNCH_TIMEOUT = 702,
    CUDA_ERROR_HARDWARE_STACK_ERROR = 714,
    CUDA_ERROR_ILLEGAL_INSTRUCTION = 715,
    CUDA_ERROR_MISALIGNED_ADDRESS = 716,
    CUDA_ERROR_INVALID_ADDRESS_SPACE = 717,
    CUDA_ERROR_INVALID_PC = 718,
    CUDA_ERROR_LAUNCH_FAILED = 719,
    CUDA_ERROR_SYSTEM_NOT_READY = 802,
    CUDA_ERROR_SYSTEM_DRIVER_MISMATCH = 803,
    CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE = 804,

    CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X = 2, /* then y and z */
    CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X = 5,  /* likewise */
    CU_DEVICE_ATTRIBUTE_WARP_SIZE = 10,
    CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT = 16,
    CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR = 39,
    CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75,
    CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR = 76,

    CU_EVENT_DISABLE_TIMING = 2,
    CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 0,
    CU_LIMIT_STACK_SIZE = 0,
    CU_MEMORYTYPE_HOST = 1,
    CU_POINTER_ATTRIBUTE_MEMORY_TYPE = 2,
    CU_POINTER_ATTRIBUTE_RANGE_START_ADDR = 11,
    CU_POINTER_ATTRIBUTE_RANGE_SIZE = 12,
    CU_STREAM_NON_BLOCKING = 1
};

/* Each has a name, its symbol's suffix, and its parameters. The symbol without the suffix exists
 * too, but takes 32-bit sizes or has older behaviour. All are in every driver since CUDA 11.0. */
#define CUDA_FUNCTIONS(X)                                                                          \
    X(cuInit, "", (unsigned))                                                                      \
    X(cuDriverGetVersion, "", (int *))                                                             \
    X(cuGetErrorName, "", (CUresult, const char **))                                               \
    X(cuGetErrorString, "", (CUresult, const char **))                                             \
    X(cuDeviceGetCount, "", (int *))                                                               \
    X(cuDeviceGet, "", (CUdevice *, int))                                                          \
    X(cuDeviceGetName, "", (char *, int, CUdevice))                                                \
    X(cuDeviceTotalMem, "_v2", (size_t *, CUdevice))                                               \
    X(cuDeviceGetAttribute, "", (int *, unsigned, CUdevice))                                       \
    X(cuDevicePrimaryCtxRetain, "", (CUcontext *, CUdevice))                                       \
    X(cuDevicePrimaryCtxRelease, "_v2", (CUdevice))                                                \
    X(cuCtxGetCurrent, "", (CUcontext *))                                                          \
    X(cuCtxSetCurrent, "", (CUcontext))                                                            \
    X(cuCtxPushCurrent, "_v2", (CUcontext))                                                        \
    X(cuCtxPopCurrent, "_v2", (CUcontext *))                                                       \
    X(cuCtxGetLimit, "", (size_t *, unsigned))                                                     \
    X(cuCtxSetLimit, "", (unsigned, size_t))                                                       \
    X(cuMemAlloc, "_v2", (CUdeviceptr *, size_t))                                                  \
    X(cuMemFree, "_v2", (CUdeviceptr))                                                             \
    X(cuMemHostAlloc, "", (void **, size_t, unsigned))                                             \
    X(cuMemFreeHost, "", (void *))                                                                 \
    X(cuPointerGetAttributes, "", (unsigned, unsigned *, void **, CUdeviceptr))                    \
    X(cuMemcpyAsync, "", (CUdeviceptr, CUdeviceptr, size_t, CUstream))                             \
    X(cuMemcpyHtoDAsync, "_v2", (CUdeviceptr, const void *, size_t, CUstream))                     \
    X(cuMemcpyDtoHAsync, "_v2", (void *, CUdeviceptr, size_t, CUstream))                           \
    X(cuMemsetD8Async, "", (CUdeviceptr, unsigned char, size_t, CUstream))                         \
    X(cuStreamCreate, "", (CUstream *, unsigned))                                                  \
    X(cuStreamDestroy, "_v2", (CUstream))                                                          \
    X(cuStreamQuery, "", (CUstream))                                                               \
    X(cuStreamSynchronize, "", (CUstream))                                                         \
    X(cuStreamWaitEvent, "", (CUstream, CUevent, unsigned))                                        \
    X(cuLaunchHostFunc, "", (CUstream, void (*)(void *), void *))                                  \
    X(cuEventCreate, "", (CUevent *, unsigned))                                                    \
    X(cuEventDestroy, "_v2", (CUevent))                                                            \
    X(cuEventRecord, "", (CUevent, CUstream))                                                      \
    X(cuEventQuery, "", (CUevent))                                                                 \
    X(cuEventSynchronize, "", (CUevent))                                                           \
    X(cuModuleLoadData, "", (CUmodule *, const void *))                                            \
    X(cuModuleUnload, "", (CUmodule))                                                              \
    X(cuModuleGetFunction, "", (CUfunction *, CUmodule, const char *))                             \
    X(cuFuncGetAttribute, "", (int *, unsigned, CUfunction))                                       \
    X(cuLaunchKernel, "",                                                                          \
      (CUfunction, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, CUstream, \
       void **, void **))
