// Devices, contexts, and what every call of the API goes through.
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <pthread.h>

#include "driver.h"

thread_local bool in_host_function;

namespace {

std::recursive_mutex big_lock;
bool started, ended, inherited;
const char *serving;

// Not a vector, which would be destroyed before the exit handlers that still call us.
thread_local CUcontext context_stack[16];
thread_local int context_depth;

CUcontext context_of(CUdevice device)
{
    if (device < 0 || device >= int(all_contexts().size()))
        refuse(CUDA_ERROR_INVALID_DEVICE, "there is no device %d", device);
    return all_contexts()[device];
}

void push_context(CUcontext context)
{
    bool known = false;
    for (CUcontext each : all_contexts())
        known |= each == context;
    if (!known || context_depth == int(std::size(context_stack)))
        refuse(CUDA_ERROR_INVALID_CONTEXT, "not a context, or too many pushes without a pop");
    context_stack[context_depth++] = context;
}

// Queued work is dropped, and every handle dies.
void reset(CUcontext context)
{
    context->streams.insert(&context->default_stream);
    for (CUstream stream : context->streams) {
        stream->done += stream->work.size();
        stream->work.clear();
    }
    context->streams.clear();
    context->events.clear();
    while (!context->modules.empty())
        unload_module(*context->modules.begin());
    free_memory_of(context);
    context->fault = CUDA_SUCCESS;
    context->stack_bytes = 1024;
}

int attribute(CUdevice_attribute which)
{
    switch (which) {
    case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK: return block_limit;
    case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X: return block_limits.x;
    case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y: return block_limits.y;
    case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z: return block_limits.z;
    case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X: return grid_limits.x;
    case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y: return grid_limits.y;
    case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z: return grid_limits.z;
    case CU_DEVICE_ATTRIBUTE_WARP_SIZE: return 32;
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: return processors;
    case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR: return resident_threads;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: return architecture() / 10;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: return architecture() % 10;
    default: refuse(CUDA_ERROR_NOT_SUPPORTED, "attribute %d is not modelled", int(which));
    }
}

struct ErrorText {
    CUresult result;
    const char *name, *text;
};
#define ERROR_TEXT(name, text) {name, #name, text}
const ErrorText error_texts[] = {
    ERROR_TEXT(CUDA_SUCCESS, "success"),
    ERROR_TEXT(CUDA_ERROR_INVALID_VALUE, "a bad argument"),
    ERROR_TEXT(CUDA_ERROR_OUT_OF_MEMORY, "no memory is left"),
    ERROR_TEXT(CUDA_ERROR_NOT_INITIALIZED, "the driver has not started"),
    ERROR_TEXT(CUDA_ERROR_DEINITIALIZED, "the driver has ended"),
    ERROR_TEXT(CUDA_ERROR_NO_DEVICE, "no device"),
    ERROR_TEXT(CUDA_ERROR_INVALID_DEVICE, "a bad device number"),
    ERROR_TEXT(CUDA_ERROR_INVALID_IMAGE, "a bad image"),
    ERROR_TEXT(CUDA_ERROR_INVALID_CONTEXT, "a bad context"),
    ERROR_TEXT(CUDA_ERROR_NO_BINARY_FOR_GPU, "an image for another GPU"),
    ERROR_TEXT(CUDA_ERROR_UNSUPPORTED_PTX_VERSION, "PTX that is too new"),
    ERROR_TEXT(CUDA_ERROR_INVALID_HANDLE, "a bad handle"),
    ERROR_TEXT(CUDA_ERROR_NOT_FOUND, "no such name"),
    ERROR_TEXT(CUDA_ERROR_NOT_READY, "still busy"),
    ERROR_TEXT(CUDA_ERROR_ILLEGAL_ADDRESS, "a bad address"),
    ERROR_TEXT(CUDA_ERROR_CONTEXT_IS_DESTROYED, "a released context"),
    ERROR_TEXT(CUDA_ERROR_MISALIGNED_ADDRESS, "a misaligned address"),
    ERROR_TEXT(CUDA_ERROR_INVALID_ADDRESS_SPACE, "the wrong kind of memory"),
    ERROR_TEXT(CUDA_ERROR_LAUNCH_FAILED, "a failed kernel"),
    ERROR_TEXT(CUDA_ERROR_NOT_PERMITTED, "not permitted"),
    ERROR_TEXT(CUDA_ERROR_NOT_SUPPORTED, "not modelled"),
};

CUresult describe_error(CUresult result, const char *ErrorText::*part, const char **text)
{
    *text = nullptr;
    for (const ErrorText &each : error_texts)
        if (each.result == result)
            *text = each.*part;
    return *text ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

} // namespace

int setting(const char *name, int unset)
{
    const char *value = getenv(name);
    return value && *value ? atoi(value) : unset;
}

int architecture() { return setting("CUDA_DOUBLE_ARCHITECTURE", 90); }
int driver_version() { return setting("CUDA_DOUBLE_DRIVER", 13000); }
size_t total_memory() { return size_t(setting("CUDA_DOUBLE_MEGABYTES", 4096)) << 20; }

std::vector<CUcontext> &all_contexts()
{
    static auto *contexts = new std::vector<CUcontext>;
    return *contexts;
}

void refuse(CUresult result, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s: %s: %s\n", double_name, serving, message);
    throw Refusal{result};
}

CUresult serve(const char *name, const std::function<void()> &body)
{
    if (!started || inherited)
        return CUDA_ERROR_NOT_INITIALIZED;
    if (ended)
        return CUDA_ERROR_DEINITIALIZED;
    std::lock_guard<std::recursive_mutex> hold(big_lock);
    static const bool tracing = setting("CUDA_DOUBLE_TRACE", 0);
    if (tracing)
        fprintf(stderr, "%s\n", name);
    serving = name;
    try {
        if (in_host_function)
            refuse(CUDA_ERROR_NOT_PERMITTED, "called from a host function");
        body();
    } catch (Refusal refusal) {
        return refusal.result;
    }
    return CUDA_SUCCESS;
}

CUcontext current_context()
{
    if (context_depth == 0)
        refuse(CUDA_ERROR_INVALID_CONTEXT, "this thread has no current context");
    CUcontext context = context_stack[context_depth - 1];
    if (context->references == 0)
        refuse(CUDA_ERROR_CONTEXT_IS_DESTROYED, "the current context has been released");
    if (context->fault)
        throw Refusal{context->fault};
    return context;
}

EXPORT CUresult cuInit(unsigned flags)
{
    if (inherited)
        return CUDA_ERROR_NOT_INITIALIZED;
    if (int error = flags ? int(CUDA_ERROR_INVALID_VALUE) : setting("CUDA_DOUBLE_INIT_ERROR", 0))
        return CUresult(error);
    std::lock_guard<std::recursive_mutex> hold(big_lock);
    int count = setting("CUDA_DOUBLE_DEVICES", 2);
    if (count == 0)
        return CUDA_ERROR_NO_DEVICE;
    if (!started) {
        for (int device = 0; device < count; device++)
            all_contexts().push_back(new CUctx_st{device});
        pthread_atfork(nullptr, nullptr, [] { inherited = true; });
        atexit([] { ended = true; });
        started = true;
    }
    return CUDA_SUCCESS;
}

EXPORT CUresult cuDriverGetVersion(int *version)
{
    *version = driver_version();
    return CUDA_SUCCESS;
}

EXPORT CUresult cuGetErrorName(CUresult result, const char **text) { return describe_error(result, &ErrorText::name, text); }
EXPORT CUresult cuGetErrorString(CUresult result, const char **text) { return describe_error(result, &ErrorText::text, text); }

EXPORT CUresult cuDeviceGetCount(int *count) { SERVE(*count = all_contexts().size()); }
EXPORT CUresult cuDeviceGet(CUdevice *device, int number) { SERVE(*device = context_of(number)->device); }
EXPORT CUresult cuDeviceTotalMem_v2(size_t *bytes, CUdevice device) { SERVE(context_of(device), *bytes = total_memory()); }

EXPORT CUresult cuDeviceGetName(char *name, int size, CUdevice device)
{
    SERVE(snprintf(name, size, "CUDA double %d", context_of(device)->device));
}

EXPORT CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute which, CUdevice device)
{
    SERVE(context_of(device), *value = attribute(which));
}

EXPORT CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device)
{
    SERVE({
        if (int error = setting("CUDA_DOUBLE_CONTEXT_ERROR", 0))
            throw Refusal{CUresult(error)};
        *context = context_of(device);
        (*context)->references++;
    });
}

EXPORT CUresult cuDevicePrimaryCtxRelease_v2(CUdevice device)
{
    SERVE({
        CUcontext context = context_of(device);
        if (context->references == 0)
            refuse(CUDA_ERROR_INVALID_CONTEXT, "the context was not retained");
        if (--context->references == 0)
            reset(context);
    });
}

EXPORT CUresult cuDevicePrimaryCtxReset_v2(CUdevice device) { SERVE(reset(context_of(device))); }

EXPORT CUresult cuCtxGetCurrent(CUcontext *context)
{
    SERVE(*context = context_depth ? context_stack[context_depth - 1] : nullptr);
}

EXPORT CUresult cuCtxSetCurrent(CUcontext context)
{
    SERVE({
        context_depth -= context_depth > 0;
        if (context)
            push_context(context);
    });
}

EXPORT CUresult cuCtxPushCurrent_v2(CUcontext context) { SERVE(push_context(context)); }

EXPORT CUresult cuCtxPopCurrent_v2(CUcontext *context)
{
    SERVE({
        if (context_depth == 0)
            refuse(CUDA_ERROR_INVALID_CONTEXT, "this thread has no current context");
        context_depth--;
        if (context)
            *context = context_stack[context_depth];
    });
}

EXPORT CUresult cuCtxGetDevice(CUdevice *device) { SERVE(*device = current_context()->device); }

EXPORT CUresult cuCtxGetLimit(size_t *value, CUlimit limit)
{
    SERVE({
        if (limit != CU_LIMIT_STACK_SIZE)
            refuse(CUDA_ERROR_NOT_SUPPORTED, "limit %d is not modelled", int(limit));
        *value = current_context()->stack_bytes;
    });
}

EXPORT CUresult cuCtxSetLimit(CUlimit limit, size_t value)
{
    SERVE({
        CUcontext context = current_context();
        if (limit != CU_LIMIT_STACK_SIZE || value > 512 << 10)
            refuse(CUDA_ERROR_INVALID_VALUE, "limit %d cannot be %zu", int(limit), value);
        if (value * processors * resident_threads > total_memory() - context->used_bytes)
            throw Refusal{CUDA_ERROR_OUT_OF_MEMORY};
        context->stack_bytes = value;
    });
}
