// Copies and fills. Each happens as late as CUDA's "API synchronization behavior" allows.
#include <cstring>

#include "driver.h"

namespace {

void *bytes_at(uintptr_t address) { return reinterpret_cast<void *>(address); }

void need_device_memory(CUresult otherwise, uintptr_t address, size_t bytes)
{
    if (!find_allocation(address, bytes))
        refuse(otherwise, "%zu bytes at %#lx are not in live device memory", bytes, address);
}

bool is_pinned(uintptr_t address, size_t bytes)
{
    if (is_device_address(address))
        refuse(CUDA_ERROR_INVALID_VALUE, "%#lx is not host memory", address);
    const Range *range = find_pinned(address);
    if (range && !range->holds(address, bytes))
        refuse(CUDA_ERROR_INVALID_VALUE, "%zu bytes at %#lx are only partly pinned", bytes, address);
    return range;
}

// Both ends are device memory or pinned, and must still be when the copy's turn comes.
void queue_copy(CUstream stream, uintptr_t to, uintptr_t from, size_t bytes)
{
    submit(stream, [=] {
        for (uintptr_t end : {to, from})
            if (!find_allocation(end, bytes) && !find_pinned(end))
                refuse(CUDA_ERROR_ILLEGAL_ADDRESS, "a queued copy uses %#lx, which has been freed", end);
        DeviceAccess access;
        memmove(bytes_at(to), bytes_at(from), bytes);
    });
}

void upload(CUstream handle, uintptr_t to, const void *from, size_t bytes, bool wait)
{
    CUstream stream = find_stream(handle);
    if (bytes == 0)
        return;
    need_device_memory(CUDA_ERROR_INVALID_VALUE, to, bytes);
    if (is_pinned(uintptr_t(from), bytes)) {
        queue_copy(stream, to, uintptr_t(from), bytes);
        if (wait)
            finish(stream);
        return;
    }
    // Pageable memory is read at once, but may arrive after even the synchronous call has returned.
    if (wait)
        finish(stream);
    submit(stream, [to, staged = std::string(static_cast<const char *>(from), bytes)] {
        need_device_memory(CUDA_ERROR_ILLEGAL_ADDRESS, to, staged.size());
        DeviceAccess access;
        staged.copy(static_cast<char *>(bytes_at(to)), staged.size());
    });
}

void download(CUstream handle, void *to, uintptr_t from, size_t bytes, bool wait)
{
    CUstream stream = find_stream(handle);
    if (bytes == 0)
        return;
    need_device_memory(CUDA_ERROR_INVALID_VALUE, from, bytes);
    if (is_pinned(uintptr_t(to), bytes) && !wait) {
        queue_copy(stream, uintptr_t(to), from, bytes);
        return;
    }
    finish(stream);
    DeviceAccess access;
    memcpy(to, bytes_at(from), bytes);
}

void copy_on_devices(CUstream handle, uintptr_t to, uintptr_t from, size_t bytes)
{
    CUstream stream = find_stream(handle);
    if (bytes == 0)
        return;
    need_device_memory(CUDA_ERROR_INVALID_VALUE, to, bytes);
    need_device_memory(CUDA_ERROR_INVALID_VALUE, from, bytes);
    queue_copy(stream, to, from, bytes);
}

void fill(CUstream handle, uintptr_t address, unsigned char byte, size_t bytes)
{
    CUstream stream = find_stream(handle);
    if (bytes == 0)
        return;
    need_device_memory(CUDA_ERROR_INVALID_VALUE, address, bytes);
    submit(stream, [=] {
        need_device_memory(CUDA_ERROR_ILLEGAL_ADDRESS, address, bytes);
        DeviceAccess access;
        memset(bytes_at(address), byte, bytes);
    });
}

} // namespace

EXPORT CUresult cuMemcpyHtoD_v2(CUdeviceptr to, const void *from, size_t bytes) { SERVE(upload(nullptr, to, from, bytes, true)); }
EXPORT CUresult cuMemcpyDtoH_v2(void *to, CUdeviceptr from, size_t bytes) { SERVE(download(nullptr, to, from, bytes, true)); }
EXPORT CUresult cuMemcpyDtoD_v2(CUdeviceptr to, CUdeviceptr from, size_t bytes) { SERVE(copy_on_devices(nullptr, to, from, bytes)); }
EXPORT CUresult cuMemsetD8_v2(CUdeviceptr address, unsigned char byte, size_t bytes) { SERVE(fill(nullptr, address, byte, bytes)); }

EXPORT CUresult cuMemcpyHtoDAsync_v2(CUdeviceptr to, const void *from, size_t bytes, CUstream stream)
{
    SERVE(upload(stream, to, from, bytes, false));
}

EXPORT CUresult cuMemcpyDtoHAsync_v2(void *to, CUdeviceptr from, size_t bytes, CUstream stream)
{
    SERVE(download(stream, to, from, bytes, false));
}

EXPORT CUresult cuMemcpyDtoDAsync_v2(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream)
{
    SERVE(copy_on_devices(stream, to, from, bytes));
}

EXPORT CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream)
{
    SERVE({
        if (!is_device_address(from))
            upload(stream, to, bytes_at(from), bytes, false);
        else if (!is_device_address(to))
            download(stream, bytes_at(to), from, bytes, false);
        else
            copy_on_devices(stream, to, from, bytes);
    });
}

EXPORT CUresult cuMemsetD8Async(CUdeviceptr address, unsigned char byte, size_t bytes, CUstream stream)
{
    SERVE(fill(stream, address, byte, bytes));
}
