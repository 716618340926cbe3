/* A running GPU: its state, its errors, and making its context current. */

struct cuda_queue {
    _Atomic(CUstream) stream; /* null until it is opened, and for SYNCHRONOUS */
    CUevent mark;             /* for other queues to wait on */
    CUevent clock;            /* the profiler's last mark to be read, and its time */
    int64_t clock_time;
    /* How many operations we have added, how many are known to be done, and which was the last kernel. */
    _Atomic(uint64_t) added, done, last_kernel;
    _Atomic(const gw_site *) last_site;
    struct pinned_slab *slab;            /* the one being filled */
    struct pinned_slab *oldest, *newest; /* full ones, which its work may still be using */
};

/* It outlives a stop, since a wait on another thread holds no lock. */
struct cuda_gpu {
    CUdevice handle;
    CUcontext context;
    int architecture;
    struct gpu_limits limits;
    bool has_deep_stack;
    bool launches_block; /* by CUDA_LAUNCH_BLOCKING */
    struct nvrtc_choice compiler;
    struct phrase compiler_name; /* empty until the compiler is chosen */
    int slab_count;
    struct pinned_slab *relay[2];              /* for synchronous transfers */
    struct cuda_queue queues[1 + QUEUE_COUNT]; /* SYNCHRONOUS first */
};

static struct cuda_gpu *cuda_gpu(const struct device *device)
{
    return device->own;
}

static struct cuda_queue *cuda_queue(const struct device *device, int queue)
{
    return &cuda_gpu(device)->queues[queue - SYNCHRONOUS];
}

/* Null unless the result is a kernel's fault, which every later call in its context reports. */
static const char *cure_for_kernel(CUresult result)
{
    switch (result) {
    case CUDA_ERROR_ILLEGAL_ADDRESS:
        return "look for an index out of bounds or a pointer to data that is not on the device, or "
               "for deep recursion raise GANGWAY_CUDA_STACK";
    case CUDA_ERROR_HARDWARE_STACK_ERROR:
        return "for deep recursion raise GANGWAY_CUDA_STACK";
    case CUDA_ERROR_LAUNCH_TIMEOUT:
        return "a GPU that drives a display stops long kernels, so shorten the region or use another GPU";
    case CUDA_ERROR_ILLEGAL_INSTRUCTION:
    case CUDA_ERROR_MISALIGNED_ADDRESS:
    case CUDA_ERROR_INVALID_ADDRESS_SPACE:
    case CUDA_ERROR_INVALID_PC:
    case CUDA_ERROR_LAUNCH_FAILED:
        return "run the program under compute-sanitizer to find the cause";
    default:
        return NULL;
    }
}

/* The driver does not say which kernel it was, so this names one that is not known to have finished. */
static _Noreturn void fail_in_kernel(struct device *device, CUresult result)
{
    struct call call = routine_call(NULL);
    call.device = device;
    bool queued = false;
    for (int number = QUEUE_COUNT - 1; number >= SYNCHRONOUS; number--) {
        const struct cuda_queue *queue = cuda_queue(device, number);
        if (queue->last_kernel > queue->done) {
            call.site = queue->last_site;
            queued |= number != SYNCHRONOUS && !cuda_gpu(device)->launches_block;
        }
    }
    const char *culprit = !call.site ? "a kernel from outside OpenACC"
                          : queued   ? "this region, or another that was queued,"
                                     : "this region";
    fail(&call, acc_error_execution, "%s failed on %s: %s\n  %s%s", culprit, say_device(device).text,
         say_cuda_error(result).text, cure_for_kernel(result),
         queued ? "\n  CUDA_LAUNCH_BLOCKING=1 stops at the region that is at fault" : "");
}

static _Noreturn void fail_in_cuda(struct device *device, CUresult result, const char *action)
{
    if (cure_for_kernel(result))
        fail_in_kernel(device, result);
    struct call call = routine_call(NULL);
    call.device = device;
    fail(&call, result == CUDA_ERROR_OUT_OF_MEMORY ? acc_error_out_of_memory : acc_error_system,
         "cannot %s on %s: %s", action, say_device(device).text, say_cuda_error(result).text);
}

/* The action completes "cannot ...". */
static inline void check_cuda(struct device *device, CUresult result, const char *action)
{
    if (result)
        fail_in_cuda(device, result, action);
}

/* The context that we left current on this thread. */
static _Thread_local CUcontext lent_context;

static void refuse_inherited_cuda(const struct device *device)
{
    if (cuda.inherited)
        fail(NULL, acc_error_device_unavailable,
             "%s cannot be used after fork, since the parent had started CUDA: fork before the first "
             "directive or OpenACC call, or exec a program",
             say_device(device).text);
}

/* Makes the device's context current, until leave_context is given the result.
 *
 * The context of the thread's own OpenACC device stays current afterwards, so that CUDA libraries use
 * the same GPU. A context that the program chose for itself is always put back. */
static bool enter_context(struct device *device)
{
    refuse_inherited_cuda(device);
    CUcontext wanted = cuda_gpu(device)->context, current = NULL;
    check_cuda(device, cuda.cuCtxGetCurrent(&current), "use CUDA");
    if (current == wanted)
        return false;
    if (device == thread.device && (!current || current == lent_context)) {
        check_cuda(device, cuda.cuCtxSetCurrent(wanted), "use CUDA");
        lent_context = wanted;
        return false;
    }
    check_cuda(device, cuda.cuCtxPushCurrent(wanted), "use CUDA");
    return true;
}

static void leave_context(struct device *device, bool pushed)
{
    CUcontext popped;
    if (pushed)
        check_cuda(device, cuda.cuCtxPopCurrent(&popped), "use CUDA");
}

/* Whether there is nothing left to wait for or to free: in a child of fork, or in an exit handler that
 * runs after the driver's own. */
static bool cuda_is_gone(void)
{
    CUcontext current;
    return cuda.inherited || cuda.cuCtxGetCurrent(&current) == CUDA_ERROR_DEINITIALIZED;
}

/* Shows the thread's current device to the CUDA libraries that it is about to call. */
static void nvidia_bind(struct device *device)
{
    leave_context(device, enter_context(device));
}

static void *nvidia_context(struct device *device)
{
    nvidia_bind(device);
    return cuda_gpu(device)->context;
}

static void *nvidia_device(struct device *device)
{
    return (void *)(intptr_t)cuda_gpu(device)->handle;
}
