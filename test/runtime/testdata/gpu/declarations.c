/* This compiles only if the runtime's declarations of OpenCL agree with the real header. */
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include <device/opencl_api.h>

#define SAME_CONSTANT(name, value) _Static_assert(OCL_##name == CL_##name, #name);
OPENCL_CONSTANTS(SAME_CONSTANT)

#define SAME_FUNCTION(result, name, ...)                                                           \
    _Static_assert(__builtin_types_compatible_p(result(__VA_ARGS__), __typeof__(cl##name)), #name);
OPENCL_1_2_FUNCTIONS(SAME_FUNCTION)
OPENCL_QUEUES_FUNCTIONS(SAME_FUNCTION)
OPENCL_SVM_FUNCTIONS(SAME_FUNCTION)
OPENCL_ADDRESS_FUNCTIONS(SAME_FUNCTION)
