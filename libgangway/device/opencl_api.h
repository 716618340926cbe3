/* The part of OpenCL that we call, declared here so that the runtime builds with no OpenCL header. A
 * test holds each line against CL/cl.h. */

#define OPENCL_CONSTANTS(X)                                                                        \
    X(SUCCESS, 0)                                                                                  \
    X(COMPLETE, 0)                                                                                 \
    X(MEM_OBJECT_ALLOCATION_FAILURE, -4)                                                           \
    X(OUT_OF_RESOURCES, -5)                                                                        \
    X(OUT_OF_HOST_MEMORY, -6)                                                                      \
    X(DEVICE_TYPE_DEFAULT, 1)                                                                      \
    X(DEVICE_TYPE_CPU, 2)                                                                          \
    X(DEVICE_TYPE_GPU, 4)                                                                          \
    X(DEVICE_TYPE_ACCELERATOR, 8)                                                                  \
    X(DEVICE_TYPE, 0x1000)                                                                         \
    X(DEVICE_VENDOR_ID, 0x1001)                                                                    \
    X(DEVICE_MAX_COMPUTE_UNITS, 0x1002)                                                            \
    X(DEVICE_MAX_WORK_ITEM_SIZES, 0x1005)                                                          \
    X(DEVICE_ADDRESS_BITS, 0x100D)                                                                 \
    X(DEVICE_MAX_MEM_ALLOC_SIZE, 0x1010)                                                           \
    X(DEVICE_SINGLE_FP_CONFIG, 0x101B)                                                             \
    X(DEVICE_GLOBAL_MEM_SIZE, 0x101F)                                                              \
    X(DEVICE_LOCAL_MEM_SIZE, 0x1023)                                                               \
    X(DEVICE_AVAILABLE, 0x1027)                                                                    \
    X(DEVICE_COMPILER_AVAILABLE, 0x1028)                                                           \
    X(DEVICE_NAME, 0x102B)                                                                         \
    X(DEVICE_VENDOR, 0x102C)                                                                       \
    X(DRIVER_VERSION, 0x102D)                                                                      \
    X(DEVICE_VERSION, 0x102F)                                                                      \
    X(DEVICE_EXTENSIONS, 0x1030)                                                                   \
    X(DEVICE_SVM_CAPABILITIES, 0x1053)                                                             \
    X(DEVICE_SVM_COARSE_GRAIN_BUFFER, 1)                                                           \
    X(FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, 128)                                                       \
    X(QUEUE_PROFILING_ENABLE, 2)                                                                   \
    X(PROFILING_COMMAND_END, 0x1283)                                                               \
    X(CONTEXT_PLATFORM, 0x1084)                                                                    \
    X(MEM_READ_WRITE, 1)                                                                           \
    X(PROGRAM_BINARY_SIZES, 0x1165)                                                                \
    X(PROGRAM_BINARIES, 0x1166)                                                                    \
    X(PROGRAM_BUILD_LOG, 0x1183)                                                                   \
    X(KERNEL_WORK_GROUP_SIZE, 0x11B0)                                                              \
    X(KERNEL_LOCAL_MEM_SIZE, 0x11B2)                                                               \
    X(KERNEL_EXEC_INFO_SVM_PTRS, 0x11B6)                                                           \
    X(EVENT_COMMAND_EXECUTION_STATUS, 0x11D3)

#define OPENCL_CONSTANT(name, value) OCL_##name = value,
enum { OPENCL_CONSTANTS(OPENCL_CONSTANT) };

typedef struct _cl_platform_id *cl_platform_id;
typedef struct _cl_device_id *cl_device_id;
typedef struct _cl_context *cl_context;
typedef struct _cl_command_queue *cl_command_queue;
typedef struct _cl_mem *cl_mem;
typedef struct _cl_program *cl_program;
typedef struct _cl_kernel *cl_kernel;
typedef struct _cl_event *cl_event;

/* The parameters that end every command: the events that it waits for, and its own. */
#define OPENCL_EVENTS uint32_t, const cl_event *, cl_event *
/* Those that end every query: the property, the room, the value, and the value's size. */
#define OPENCL_QUERY uint32_t, size_t, void *, size_t *

/* Those that PZCL has too. */
#define OPENCL_1_2_FUNCTIONS(X)                                                                    \
    X(int32_t, GetPlatformIDs, uint32_t, cl_platform_id *, uint32_t *)                             \
    X(int32_t, GetDeviceIDs, cl_platform_id, uint64_t, uint32_t, cl_device_id *, uint32_t *)       \
    X(int32_t, GetDeviceInfo, cl_device_id, OPENCL_QUERY)                                          \
    X(cl_context, CreateContext, const intptr_t *, uint32_t, const cl_device_id *,                 \
      void (*)(const char *, const void *, size_t, void *), void *, int32_t *)                     \
    X(int32_t, ReleaseContext, cl_context)                                                         \
    X(cl_command_queue, CreateCommandQueue, cl_context, cl_device_id, uint64_t, int32_t *)         \
    X(int32_t, ReleaseCommandQueue, cl_command_queue)                                              \
    X(cl_mem, CreateBuffer, cl_context, uint64_t, size_t, void *, int32_t *)                       \
    X(int32_t, ReleaseMemObject, cl_mem)                                                           \
    X(cl_program, CreateProgramWithSource, cl_context, uint32_t, const char **, const size_t *,    \
      int32_t *)                                                                                   \
    X(cl_program, CreateProgramWithBinary, cl_context, uint32_t, const cl_device_id *,             \
      const size_t *, const unsigned char **, int32_t *, int32_t *)                                \
    X(int32_t, BuildProgram, cl_program, uint32_t, const cl_device_id *, const char *,             \
      void (*)(cl_program, void *), void *)                                                        \
    X(int32_t, GetProgramInfo, cl_program, OPENCL_QUERY)                                           \
    X(int32_t, GetProgramBuildInfo, cl_program, cl_device_id, OPENCL_QUERY)                        \
    X(int32_t, ReleaseProgram, cl_program)                                                         \
    X(cl_kernel, CreateKernel, cl_program, const char *, int32_t *)                                \
    X(int32_t, GetKernelWorkGroupInfo, cl_kernel, cl_device_id, OPENCL_QUERY)                      \
    X(int32_t, SetKernelArg, cl_kernel, uint32_t, size_t, const void *)                            \
    X(int32_t, ReleaseKernel, cl_kernel)                                                           \
    X(int32_t, EnqueueNDRangeKernel, cl_command_queue, cl_kernel, uint32_t, const size_t *,        \
      const size_t *, const size_t *, OPENCL_EVENTS)                                               \
    X(int32_t, EnqueueReadBuffer, cl_command_queue, cl_mem, uint32_t, size_t, size_t, void *,      \
      OPENCL_EVENTS)                                                                               \
    X(int32_t, EnqueueWriteBuffer, cl_command_queue, cl_mem, uint32_t, size_t, size_t,             \
      const void *, OPENCL_EVENTS)                                                                 \
    X(int32_t, EnqueueCopyBuffer, cl_command_queue, cl_mem, cl_mem, size_t, size_t, size_t,        \
      OPENCL_EVENTS)                                                                               \
    X(int32_t, EnqueueFillBuffer, cl_command_queue, cl_mem, const void *, size_t, size_t, size_t,  \
      OPENCL_EVENTS)                                                                               \
    X(int32_t, GetEventInfo, cl_event, OPENCL_QUERY)                                               \
    X(int32_t, GetEventProfilingInfo, cl_event, OPENCL_QUERY)                                      \
    X(int32_t, WaitForEvents, uint32_t, const cl_event *)                                          \
    X(int32_t, RetainEvent, cl_event)                                                              \
    X(int32_t, ReleaseEvent, cl_event)                                                             \
    X(int32_t, Flush, cl_command_queue)

/* What a library needs if a device has several queues. */
#define OPENCL_QUEUES_FUNCTIONS(X) X(int32_t, EnqueueBarrierWithWaitList, cl_command_queue, OPENCL_EVENTS)

/* An older library lacks these. */
#define OPENCL_SVM_FUNCTIONS(X)                                                                    \
    X(void *, SVMAlloc, cl_context, uint64_t, size_t, uint32_t)                                    \
    X(void, SVMFree, cl_context, void *)                                                           \
    X(int32_t, EnqueueSVMMemcpy, cl_command_queue, uint32_t, void *, const void *, size_t,         \
      OPENCL_EVENTS)                                                                               \
    X(int32_t, EnqueueSVMMemFill, cl_command_queue, void *, const void *, size_t, size_t,          \
      OPENCL_EVENTS)                                                                               \
    X(int32_t, SetKernelExecInfo, cl_kernel, uint32_t, size_t, const void *)

/* What the extension cl_ext_buffer_device_address needs besides. Its constants are newer than many headers. */
#define OPENCL_ADDRESS_FUNCTIONS(X)                                                                \
    X(cl_mem, CreateBufferWithProperties, cl_context, const uint64_t *, uint64_t, size_t, void *,  \
      int32_t *)                                                                                   \
    X(int32_t, GetMemObjectInfo, cl_mem, OPENCL_QUERY)

enum {
    OCL_MEM_DEVICE_PRIVATE_ADDRESS_EXT = 0x5000,
    OCL_MEM_DEVICE_ADDRESS_EXT = 0x5001,
    OCL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT = 0x5002
};

#define OPENCL_POINTER(result, name, ...) result (*name)(__VA_ARGS__);
struct opencl_api {
    OPENCL_1_2_FUNCTIONS(OPENCL_POINTER)
    OPENCL_QUEUES_FUNCTIONS(OPENCL_POINTER)
    OPENCL_SVM_FUNCTIONS(OPENCL_POINTER)
    OPENCL_ADDRESS_FUNCTIONS(OPENCL_POINTER)
};
