/* The API routines that share an nvidia device with the program's own CUDA code. */

static void *serve_acc_get_current_cuda_device(void)
{
    struct call call = open_routine("acc_get_current_cuda_device", acc_async_sync);
    return call.device->type == acc_device_nvidia ? nvidia_device(call.device) : NULL;
}

static void *serve_acc_get_current_cuda_context(void)
{
    struct call call = open_routine("acc_get_current_cuda_context", acc_async_sync);
    return call.device->type == acc_device_nvidia ? nvidia_context(call.device) : NULL;
}

/* The queue counts as used from now on, so waits cover what the program puts on its stream. */
static void *serve_acc_get_cuda_stream(int async)
{
    struct call call = open_routine("acc_get_cuda_stream", async);
    return call.device->type == acc_device_nvidia ? nvidia_stream(call.device, call.queue) : NULL;
}
