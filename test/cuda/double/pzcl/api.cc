// PZCL's host calls, on the CUDA double's devices, memory and streams. So work runs only when something
// waits for it, and host memory is read and written that late.
#include <chrono>
#include <cstring>
#include <dlfcn.h>
#include <map>
#include <memory>

#include "../driver.h"
#include "pzcl.h"

extern "C" {
CUresult cuInit(unsigned), cuDevicePrimaryCtxRetain(CUcontext *, CUdevice), cuDevicePrimaryCtxRelease_v2(CUdevice),
    cuCtxSetCurrent(CUcontext), cuStreamCreate(CUstream *, unsigned), cuStreamDestroy_v2(CUstream),
    cuMemAlloc_v2(CUdeviceptr *, size_t), cuMemFree_v2(CUdeviceptr), cuEventCreate(CUevent *, unsigned),
    cuEventRecord(CUevent, CUstream), cuEventQuery(CUevent), cuEventSynchronize(CUevent), cuEventDestroy_v2(CUevent),
    cuModuleLoadData(CUmodule *, const void *), cuModuleUnload(CUmodule), cuModuleGetFunction(CUfunction *, CUmodule, const char *),
    cuLaunchKernel(CUfunction, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, CUstream, void **, void **);
}

using std::string;

struct Buffer {
    CUcontext context;
    CUdeviceptr address;
    size_t bytes;
};

struct Event {
    CUcontext context;
    CUevent handle;
    std::shared_ptr<uint64_t> time; // 0 until it has come
    int references;
};

struct Program {
    CUcontext context;
    string source{}, binary{}, log{};
    CUmodule module = nullptr;
};

struct Kernel {
    CUfunction function;
    std::map<unsigned, string> arguments{};
};

namespace {

// OpenCL's numbers.
enum { no_device = -1, no_room = -4, failed = -5, no_time_yet = -7, not_built = -11, invalid = -30, bad_work_size = -63 };

auto &buffers = *new std::set<Buffer *>;
auto &has_queue = *new std::set<CUcontext>;
int answer; // of a call that throws nothing

// Runs a call in a device's context, and gives OpenCL's code for its result.
int serve_in(CUcontext context, const char *name, const std::function<void()> &body)
{
    int status = 0;
    CUresult result = serve(name, [&] {
        answer = 0;
        if (context)
            cuCtxSetCurrent(context);
        body();
        status = answer;
    });
    return result == CUDA_ERROR_OUT_OF_MEMORY ? no_room : result == CUDA_ERROR_INVALID_VALUE ? invalid : result ? failed : status;
}
#define SERVE_IN(context, ...) return serve_in(context, __func__, [&] { __VA_ARGS__; })

template <class T> T *create(CUcontext context, const char *name, int *status, const std::function<T *()> &make)
{
    T *made = nullptr;
    int result = serve_in(context, name, [&] { made = make(); });
    if (status)
        *status = result;
    return made;
}

void must(CUresult result)
{
    if (result)
        throw Refusal{result};
}

int most_threads() { return std::min(setting("PZCL_DOUBLE_THREADS", 8192), most_elements * element_threads); }

void give_bytes(const string &bytes, size_t room, void *value, size_t *size)
{
    if (value && room < bytes.size())
        refuse(CUDA_ERROR_INVALID_VALUE, "%zu bytes are too few for the answer", room);
    if (value)
        bytes.copy(static_cast<char *>(value), bytes.size());
    if (size)
        *size = bytes.size();
}

template <class T> string bytes_of(const T &value) { return string(reinterpret_cast<const char *>(&value), sizeof value); }

string device_info(unsigned property)
{
    const size_t work[3] = {size_t(most_threads()), 1, 1};
    switch (property) {
    case 0x1005: return bytes_of(work);
    case 0x1010:
    case 0x101F: return bytes_of(total_memory());
    case 0x102B: return string("PEZY-SC double") + '\0';
    case 0x102C:
    case 0x102D: return string("pzcl double") + '\0';
    default: refuse(CUDA_ERROR_INVALID_VALUE, "property %#x is not modelled", property);
    }
}

char *place_in(Buffer *buffer, size_t offset, size_t bytes)
{
    if (!buffers.count(buffer) || buffer->context != current_context() || !Range{0, buffer->bytes}.holds(offset, bytes))
        refuse(CUDA_ERROR_INVALID_VALUE, "%zu bytes at %zu are not in a live buffer of this context", bytes, offset);
    return reinterpret_cast<char *>(buffer->address + offset);
}

// A context has one queue, so events that a command waits for have come by its turn.
void end_command(CUstream queue, bool blocks, Event **event)
{
    if (event) {
        *event = new Event{queue->context, nullptr, std::make_shared<uint64_t>(), 1};
        submit(queue, [time = (*event)->time] { *time = std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count(); });
        must(cuEventCreate(&(*event)->handle, 0));
        must(cuEventRecord((*event)->handle, queue));
    }
    if (blocks)
        finish(queue);
}

void copy(CUstream queue, void *to, const void *from, size_t bytes, bool blocks, Event **event)
{
    submit(find_stream(queue), [=] {
        DeviceAccess access;
        memmove(to, from, bytes);
    });
    end_command(queue, blocks, event);
}

void build(Program *program)
{
    if (program->binary.empty()) {
        Dl_info place;
        dladdr(reinterpret_cast<void *>(build), &place);
        string path = place.dli_fname;
        Binary binary = compile_pzc(program->source, path.substr(0, path.rfind('/')) + "/..", "sc1-64");
        program->binary = binary.bytes;
        program->log = binary.log;
        if (!binary.built) {
            answer = not_built;
            return;
        }
    }
    must(cuModuleLoadData(&program->module, program->binary.c_str()));
}

void launch(CUstream queue, Kernel *kernel, unsigned dimensions, const size_t *work, const size_t *group, Event **event)
{
    if (dimensions != 1 || *work == 0 || *work % work_unit != 0 || *work > size_t(most_threads()) || (group && *group != element_threads)) {
        fprintf(stderr, "%s: work must have one dimension, a multiple of %d threads and at most %d, in groups of %d\n",
                double_name, work_unit, most_threads(), element_threads);
        answer = bad_work_size;
        return;
    }
    std::vector<void *> values;
    for (const unsigned *size = kernel->function->kernel->sizes; *size; size++) {
        string &value = kernel->arguments[values.size()];
        if (value.size() != *size)
            refuse(CUDA_ERROR_INVALID_VALUE, "argument %zu has %zu bytes, not %u", values.size(), value.size(), *size);
        values.push_back(value.data());
    }
    must(cuLaunchKernel(kernel->function, *work / element_threads, 1, 1, element_threads, 1, 1, 0, queue, values.data(), nullptr));
    end_command(queue, false, event);
}

} // namespace

#define QUERY unsigned property, size_t room, void *value, size_t *size
#define EVENTS unsigned, Event *const *, Event **event

// There is one platform, and a device is its primary context.
EXPORT int pzclGetPlatformIDs(unsigned room, void **platforms, unsigned *count)
{
    if (room > 0)
        *platforms = &buffers;
    if (count)
        *count = 1;
    return 0;
}

EXPORT int pzclGetDeviceIDs(void *, uint64_t, unsigned room, CUcontext *devices, unsigned *count)
{
    if (cuInit(0))
        return no_device;
    std::copy_n(all_contexts().begin(), std::min<size_t>(room, all_contexts().size()), devices);
    if (count)
        *count = all_contexts().size();
    return 0;
}

EXPORT int pzclGetDeviceInfo(CUcontext, QUERY) { SERVE_IN(nullptr, give_bytes(device_info(property), room, value, size)); }

EXPORT CUcontext pzclCreateContext(const void *, unsigned, const CUcontext *devices, void *, void *, int *status)
{
    return create<CUctx_st>(nullptr, __func__, status, [&] {
        CUcontext context;
        must(cuDevicePrimaryCtxRetain(&context, devices[0]->device));
        return context;
    });
}

EXPORT int pzclReleaseContext(CUcontext context) { SERVE_IN(context, must(cuDevicePrimaryCtxRelease_v2(context->device))); }

EXPORT CUstream pzclCreateCommandQueue(CUcontext context, CUcontext, uint64_t, int *status)
{
    return create<CUstream_st>(context, __func__, status, [&] {
        CUstream queue;
        if (!has_queue.insert(context).second)
            refuse(CUDA_ERROR_INVALID_VALUE, "the device has a queue already");
        must(cuStreamCreate(&queue, CU_STREAM_NON_BLOCKING));
        return queue;
    });
}

EXPORT int pzclReleaseCommandQueue(CUstream queue) { SERVE_IN(queue->context, has_queue.erase(queue->context), must(cuStreamDestroy_v2(queue))); }
EXPORT int pzclFlush(CUstream queue) { SERVE_IN(queue->context, find_stream(queue)); }

EXPORT Buffer *pzclCreateBuffer(CUcontext context, uint64_t, size_t bytes, void *, int *status)
{
    return create<Buffer>(context, __func__, status, [&] {
        CUdeviceptr address;
        must(cuMemAlloc_v2(&address, bytes));
        return *buffers.insert(new Buffer{context, address, bytes}).first;
    });
}

// The objects of this and the like stay, so that their addresses are never reused.
EXPORT int pzclReleaseMemObject(Buffer *buffer) { SERVE_IN(buffer->context, buffers.erase(buffer), must(cuMemFree_v2(buffer->address))); }

EXPORT Program *pzclCreateProgramWithSource(CUcontext context, unsigned count, const char **parts, const size_t *, int *status)
{
    return create<Program>(context, __func__, status, [&] {
        auto program = new Program{context};
        for (unsigned i = 0; i < count; i++)
            program->source += parts[i];
        return program;
    });
}

EXPORT Program *pzclCreateProgramWithBinary(CUcontext context, unsigned, const void *, const size_t *sizes, const char **binaries, int *, int *status)
{
    return create<Program>(context, __func__, status, [&] { return new Program{context, "", string(binaries[0], sizes[0])}; });
}

EXPORT int pzclBuildProgram(Program *program, unsigned, const void *, const char *, void *, void *) { SERVE_IN(program->context, build(program)); }
EXPORT int pzclReleaseProgram(Program *program) { SERVE_IN(program->context, if (program->module) must(cuModuleUnload(program->module))); }

EXPORT int pzclGetProgramBuildInfo(Program *program, CUcontext, unsigned, size_t room, void *value, size_t *size)
{
    SERVE_IN(program->context, give_bytes(program->log + '\0', room, value, size));
}

EXPORT int pzclGetProgramInfo(Program *program, QUERY)
{
    const unsigned binary_sizes = 0x1165;
    if (property == binary_sizes)
        SERVE_IN(program->context, give_bytes(bytes_of(program->binary.size()), room, value, size));
    SERVE_IN(program->context, program->binary.copy(*static_cast<char **>(value), program->binary.size()));
}

EXPORT Kernel *pzclCreateKernel(Program *program, const char *name, int *status)
{
    return create<Kernel>(program->context, __func__, status, [&] {
        CUfunction function;
        must(cuModuleGetFunction(&function, program->module, (string("entry_") + name).c_str()));
        return new Kernel{function};
    });
}

EXPORT int pzclReleaseKernel(Kernel *kernel) { return delete kernel, 0; }
EXPORT int pzclGetKernelWorkGroupInfo() { SERVE_IN(nullptr, refuse(CUDA_ERROR_INVALID_VALUE, "it is not modelled")); }

EXPORT int pzclSetKernelArg(Kernel *kernel, unsigned index, size_t bytes, const void *value)
{
    SERVE_IN(nullptr, {
        Buffer *buffer = bytes == sizeof buffer ? *static_cast<Buffer *const *>(value) : nullptr;
        if (!buffers.count(buffer) && bytes > 8)
            refuse(CUDA_ERROR_INVALID_VALUE, "an argument is a buffer or a scalar");
        kernel->arguments[index] = buffers.count(buffer) ? bytes_of(buffer->address) : string(static_cast<const char *>(value), bytes);
    });
}

EXPORT int pzclEnqueueNDRangeKernel(CUstream queue, Kernel *kernel, unsigned dimensions, const size_t *, const size_t *work, const size_t *group, EVENTS)
{
    SERVE_IN(queue->context, launch(queue, kernel, dimensions, work, group, event));
}

EXPORT int pzclEnqueueReadBuffer(CUstream queue, Buffer *buffer, unsigned blocks, size_t offset, size_t bytes, void *to, EVENTS)
{
    SERVE_IN(queue->context, copy(queue, to, place_in(buffer, offset, bytes), bytes, blocks, event));
}

EXPORT int pzclEnqueueWriteBuffer(CUstream queue, Buffer *buffer, unsigned blocks, size_t offset, size_t bytes, const void *from, EVENTS)
{
    SERVE_IN(queue->context, copy(queue, place_in(buffer, offset, bytes), from, bytes, blocks, event));
}

EXPORT int pzclEnqueueCopyBuffer(CUstream queue, Buffer *from, Buffer *to, size_t from_offset, size_t to_offset, size_t bytes, EVENTS)
{
    SERVE_IN(queue->context, copy(queue, place_in(to, to_offset, bytes), place_in(from, from_offset, bytes), bytes, false, event));
}

EXPORT int pzclEnqueueFillBuffer(CUstream queue, Buffer *buffer, const char *pattern, size_t pattern_bytes, size_t offset, size_t bytes, EVENTS)
{
    SERVE_IN(queue->context, {
        if (pattern_bytes != 1)
            refuse(CUDA_ERROR_INVALID_VALUE, "only a pattern of one byte is modelled");
        submit(find_stream(queue), [to = place_in(buffer, offset, bytes), byte = *pattern, bytes] {
            DeviceAccess access;
            memset(to, byte, bytes);
        });
        end_command(queue, false, event);
    });
}

// The only property is the execution status.
EXPORT int pzclGetEventInfo(Event *event, unsigned, size_t room, void *value, size_t *size)
{
    const int complete = 0, queued = 3;
    SERVE_IN(event->context, {
        CUresult result = cuEventQuery(event->handle);
        give_bytes(bytes_of<int>(result == CUDA_ERROR_NOT_READY ? queued : result ? failed : complete), room, value, size);
    });
}

EXPORT int pzclGetEventProfilingInfo(Event *event, unsigned, size_t room, void *value, size_t *size)
{
    SERVE_IN(event->context, {
        if (*event->time)
            give_bytes(bytes_of(*event->time), room, value, size);
        else
            answer = no_time_yet;
    });
}

EXPORT int pzclWaitForEvents(unsigned count, Event *const *events)
{
    SERVE_IN(events[0]->context, for (unsigned i = 0; i < count; i++) must(cuEventSynchronize(events[i]->handle)));
}

EXPORT int pzclRetainEvent(Event *event) { SERVE_IN(event->context, event->references++); }

EXPORT int pzclReleaseEvent(Event *event)
{
    SERVE_IN(event->context, if (--event->references == 0) cuEventDestroy_v2(event->handle), delete event);
}
