/* The nvidia device: CUDA's driver API and NVRTC, both loaded at run time. It works in each GPU's
 * primary context, which the CUDA runtime and its libraries use too. */

#include "nvidia_nvrtc.c"
#include "nvidia_library.c"
#include "nvidia_context.c"
#include "nvidia_queues.c"
#include "nvidia_pinned.c"
#include "nvidia_copy.c"
#include "nvidia_kernels.c"

static struct cuda_gpu *new_cuda_gpu(int number)
{
    struct cuda_gpu *gpu = new_zeroed(1, sizeof *gpu);
    gpu->handle = cuda_handle(number);
    gpu->architecture = cuda_architecture(number);
    const char *blocking = getenv("CUDA_LAUNCH_BLOCKING");
    gpu->launches_block = blocking && strcmp(blocking, "1") == 0;
    gpu->limits.processors = cuda_attribute(number, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
    gpu->limits.resident_threads = cuda_attribute(number, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
    gpu->limits.warp = cuda_attribute(number, CU_DEVICE_ATTRIBUTE_WARP_SIZE);
    for (unsigned axis = 0; axis < 3; axis++) {
        gpu->limits.block[axis] = cuda_attribute(number, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X + axis);
        gpu->limits.grid[axis] = cuda_attribute(number, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X + axis);
    }
    return gpu;
}

static const char *cure_for_cuda_context(CUresult result)
{
    switch (result) {
    case CUDA_ERROR_OUT_OF_MEMORY:
        return "other processes have filled its memory, so end them or choose another with ACC_DEVICE_NUM";
    case CUDA_ERROR_DEVICE_UNAVAILABLE:
    case CUDA_ERROR_INVALID_DEVICE:
        return "another process may have it to itself, so wait or choose another with ACC_DEVICE_NUM";
    default:
        return "check its health and its compute mode with 'nvidia-smi -q'";
    }
}

static void nvidia_start(struct device *device)
{
    refuse_inherited_cuda(device);
    if (!device->own)
        device->own = new_cuda_gpu(device->number);
    struct cuda_gpu *gpu = cuda_gpu(device);
    CUresult result = cuda.cuDevicePrimaryCtxRetain(&gpu->context, gpu->handle);
    if (result)
        fail(NULL, acc_error_device_init, "%s does not start: %s; %s", say_device(device).text,
             say_cuda_error(result).text, cure_for_cuda_context(result));
    bool pushed = enter_context(device);
    check_cuda(device, cuda.cuEventCreate(&cuda_queue(device, SYNCHRONOUS)->mark, CU_EVENT_DISABLE_TIMING),
               "open a queue");
    leave_context(device, pushed);
}

/* The context lives on for as long as others hold it, so we free what is ours. */
static void nvidia_stop(struct device *device)
{
    if (cuda_is_gone())
        return;
    struct cuda_gpu *gpu = cuda_gpu(device);
    bool pushed = enter_context(device);
    for (int number = SYNCHRONOUS; number < QUEUE_COUNT; number++) {
        struct cuda_queue *queue = cuda_queue(device, number);
        free_slabs(device, &queue->slab);
        free_slabs(device, &queue->oldest);
        close_stream(device, queue);
    }
    free_slabs(device, &gpu->relay[0]);
    free_slabs(device, &gpu->relay[1]);
    gpu->has_deep_stack = false;
    leave_context(device, pushed);
    check_cuda(device, cuda.cuDevicePrimaryCtxRelease(gpu->handle), "shut down");
}

static uintptr_t nvidia_allocate(struct device *device, size_t bytes)
{
    CUdeviceptr address = 0;
    bool pushed = enter_context(device);
    CUresult result = cuda.cuMemAlloc(&address, bytes);
    if (result != CUDA_ERROR_OUT_OF_MEMORY)
        check_cuda(device, result, "allocate memory");
    leave_context(device, pushed);
    return result ? 0 : (uintptr_t)address;
}

static void nvidia_release(struct device *device, uintptr_t address)
{
    if (cuda_is_gone())
        return;
    bool pushed = enter_context(device);
    check_cuda(device, cuda.cuMemFree(address), "free memory");
    leave_context(device, pushed);
}

static void nvidia_fill(struct device *device, int queue, uintptr_t address, int byte, size_t bytes)
{
    if (bytes == 0)
        return;
    bool pushed = enter_context(device);
    check_cuda(device, cuda.cuMemsetD8Async(address, (unsigned char)byte, bytes, open_stream(device, queue)),
               "fill memory");
    end_operation(device, queue);
    leave_context(device, pushed);
}

static void nvidia_at_fork(enum fork_stage stage)
{
    if (stage == IN_CHILD)
        cuda.inherited = cuda.started;
}

static const struct driver nvidia_driver = {
    .api = acc_device_api_cuda,
    .gpu = &nvidia_gpu_driver,
    .count = nvidia_count,
    .describe = nvidia_describe,
    .allocate = nvidia_allocate,
    .release = nvidia_release,
    .copy = nvidia_copy,
    .start = nvidia_start,
    .stop = nvidia_stop,
    .fill = nvidia_fill,
    .order = nvidia_order,
    .is_idle = nvidia_is_idle,
    .awaits_download = awaits_cuda_download,
    .finish = nvidia_finish,
    .mark = nvidia_mark,
    .read_mark = nvidia_read_mark,
    .at_fork = nvidia_at_fork,
};
