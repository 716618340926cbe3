/* Memory on an OpenCL device, of any kind in enum opencl_memory. */

struct opencl_allocation {
    uintptr_t address;
    size_t bytes;
    cl_mem buffer; /* null for SVM */
};

static void build_address_kernel(struct opencl_device *own)
{
    const char *source = own->unit->library->address_source;
    const char *action = "build the kernel that finds addresses";
    int32_t status;
    own->address_program = own->cl->CreateProgramWithSource(own->context, 1, &source, NULL, &status);
    opencl_check(NULL, own, status, action);
    opencl_check(NULL, own, own->cl->BuildProgram(own->address_program, 1, &own->unit->id, "", NULL, NULL), action);
    own->address_kernel = own->cl->CreateKernel(own->address_program, "gw_address", &status);
    opencl_check(NULL, own, status, action);
    own->address_result = own->cl->CreateBuffer(own->context, OCL_MEM_READ_WRITE, sizeof(uint64_t), NULL, &status);
    opencl_check(NULL, own, status, action);
    opencl_check(NULL, own, own->cl->SetKernelArg(own->address_kernel, 1, sizeof(cl_mem), &own->address_result), action);
}

/* Gives 0 if there is no room, which a driver may find only when the buffer is first used. */
static uintptr_t buffer_address(struct opencl_device *own, cl_mem buffer)
{
    HOLD_TRAPS();
    if (!own->address_kernel)
        build_address_kernel(own);
    cl_command_queue queue = begin_command(own, SYNCHRONOUS);
    pthread_mutex_unlock(&opencl_lock);
    const struct opencl_library *library = own->unit->library;
    uint64_t address = 0;
    int32_t status = own->cl->SetKernelArg(own->address_kernel, 0, sizeof buffer, &buffer);
    if (status == OCL_SUCCESS)
        status = own->cl->EnqueueNDRangeKernel(queue, own->address_kernel, 1, NULL, &library->least_work,
                                               &library->least_group, 0, NULL, NULL);
    if (status == OCL_SUCCESS)
        status = own->cl->EnqueueReadBuffer(queue, own->address_result, true, 0, sizeof address, &address, 0, NULL, NULL);
    if (opencl_lacks_room(status) || status == OCL_OUT_OF_RESOURCES)
        return 0;
    opencl_check(NULL, own, status, "find a buffer's address");
    return address;
}

/* The address stays 0 if there is no room. */
static void make_buffer(struct opencl_device *own, struct opencl_allocation *made)
{
    static const uint64_t addressed[] = {OCL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, true, 0};
    const struct opencl_api *cl = own->cl;
    bool is_plain = own->unit->memory == PLAIN_BUFFERS;
    if (is_plain)
        made->buffer = cl->CreateBuffer(own->context, OCL_MEM_READ_WRITE, made->bytes, NULL, NULL);
    else
        made->buffer = cl->CreateBufferWithProperties(own->context, addressed, OCL_MEM_READ_WRITE, made->bytes, NULL, NULL);
    if (!made->buffer)
        return;
    if (is_plain)
        made->address = buffer_address(own, made->buffer);
    else
        cl->GetMemObjectInfo(made->buffer, OCL_MEM_DEVICE_ADDRESS_EXT, sizeof made->address, &made->address, NULL);
    if (!made->address)
        cl->ReleaseMemObject(made->buffer);
}

static uintptr_t opencl_allocate(struct device *device, size_t bytes)
{
    struct opencl_device *own = usable_opencl(device);
    struct opencl_allocation made = {.bytes = bytes};
    if (bytes > opencl_number(own->unit->library, own->unit->id, OCL_DEVICE_MAX_MEM_ALLOC_SIZE, 8))
        return 0;
    if (own->unit->memory == SHARED_VIRTUAL_MEMORY)
        made.address = (uintptr_t)own->cl->SVMAlloc(own->context, OCL_MEM_READ_WRITE, bytes, 0);
    else
        make_buffer(own, &made);
    if (!made.address)
        return 0;

    pthread_mutex_lock(&opencl_lock);
    const struct opencl_allocation *below = table_floor(&own->allocations, made.address + bytes - 1);
    if (below && below->address + below->bytes > made.address)
        fail(NULL, acc_error_device_init, "%s does not keep its buffers at fixed addresses, so it cannot be used",
             say_device(device).text);
    table_insert(&own->allocations, made.address, memcpy(resize(NULL, 1, sizeof made), &made, sizeof made));
    own->allocation_count++;
    own->allocation_changes++;
    pthread_mutex_unlock(&opencl_lock);
    return made.address;
}

/* Every queued kernel has been told that it may use all allocations, so they finish first. */
static void opencl_release(struct device *device, uintptr_t address)
{
    struct opencl_device *own = usable_opencl(device);
    for (int number = SYNCHRONOUS; own->unit->memory != PLAIN_BUFFERS && number < QUEUE_COUNT; number++)
        opencl_finish(device, number);
    pthread_mutex_lock(&opencl_lock);
    struct opencl_allocation *allocation = table_floor(&own->allocations, address);
    table_remove(&own->allocations, address);
    own->allocation_count--;
    own->allocation_changes++;
    pthread_mutex_unlock(&opencl_lock);
    if (allocation->buffer)
        own->cl->ReleaseMemObject(allocation->buffer);
    else
        own->cl->SVMFree(own->context, (void *)address);
    free(allocation);
}

struct buffer_place {
    cl_mem buffer; /* null for SVM */
    size_t offset;
};

/* The caller holds opencl_lock. */
static struct buffer_place find_buffer(const struct opencl_device *own, uintptr_t address, size_t bytes)
{
    const struct opencl_allocation *found = table_floor(&own->allocations, address);
    if (!found || bytes > found->bytes || address - found->address > found->bytes - bytes)
        fail(NULL, acc_error_invalid_argument, "%s are not memory of %s",
             say_range(address, address + bytes).text, say_device(own->device).text);
    return (struct buffer_place){found->buffer, address - found->address};
}

static int32_t enqueue_copy(const struct opencl_device *own, cl_command_queue queue, enum direction direction,
                            uintptr_t to, uintptr_t from, size_t bytes, cl_event *event)
{
    struct buffer_place target = {NULL, 0}, source = {NULL, 0};
    if (direction != DOWNLOAD)
        target = find_buffer(own, to, bytes);
    if (direction == DOWNLOAD || direction == DEVICE_TO_DEVICE)
        source = find_buffer(own, from, bytes);
    if (target.buffer && source.buffer)
        return own->cl->EnqueueCopyBuffer(queue, source.buffer, target.buffer, source.offset, target.offset, bytes,
                                          0, NULL, event);
    if (target.buffer)
        return own->cl->EnqueueWriteBuffer(queue, target.buffer, false, target.offset, bytes, (void *)from, 0, NULL, event);
    if (source.buffer)
        return own->cl->EnqueueReadBuffer(queue, source.buffer, false, source.offset, bytes, (void *)to, 0, NULL, event);
    return own->cl->EnqueueSVMMemcpy(queue, false, (void *)to, (void *)from, bytes, 0, NULL, event);
}

static void opencl_copy(struct device *device, int number, enum direction direction, uintptr_t to,
                        uintptr_t from, size_t bytes)
{
    HOLD_TRAPS(); /* a driver may compile a kernel of its own for this */
    struct opencl_device *own = usable_opencl(device);
    bool stages = number != SYNCHRONOUS && (direction == UPLOAD || direction == UPLOAD_VALUE);
    if (stages && direction == UPLOAD)
        await_downloads(from, from + bytes);
    struct opencl_command *command = new_command(stages ? bytes : 0);
    if (stages)
        from = (uintptr_t)memcpy(command->staged, (const void *)from, bytes);
    if (direction == DOWNLOAD) {
        command->download_start = to;
        command->download_end = to + bytes;
    }
    cl_command_queue queue = begin_command(own, number);
    opencl_check(NULL, own, enqueue_copy(own, queue, direction, to, from, bytes, &command->event), "copy data");
    end_command(own, number, command, number == SYNCHRONOUS);
}

static void opencl_fill(struct device *device, int number, uintptr_t address, int byte, size_t bytes)
{
    struct opencl_device *own = usable_opencl(device);
    if (bytes == 0)
        return;
    HOLD_TRAPS(); /* as for a copy */
    const char pattern = (char)byte;
    struct opencl_command *command = new_command(0);
    cl_command_queue queue = begin_command(own, number);
    struct buffer_place place = find_buffer(own, address, bytes);
    opencl_check(NULL, own,
                 place.buffer
                     ? own->cl->EnqueueFillBuffer(queue, place.buffer, &pattern, 1, place.offset, bytes, 0, NULL, &command->event)
                     : own->cl->EnqueueSVMMemFill(queue, (void *)address, &pattern, 1, bytes, 0, NULL, &command->event),
                 "fill memory");
    end_command(own, number, command, number == SYNCHRONOUS);
}

/* Lets a kernel follow any address. The caller holds the device's lock, so no allocation comes or goes. */
static int32_t offer_allocations(const struct opencl_device *own, cl_kernel kernel)
{
    void **addresses = resize(NULL, own->allocation_count, sizeof *addresses);
    size_t count = 0;
    for (const struct opencl_allocation *each = table_ceiling(&own->allocations, 0); each;
         each = table_ceiling(&own->allocations, each->address + 1))
        addresses[count++] = (void *)each->address;
    uint32_t list = OCL_KERNEL_EXEC_INFO_SVM_PTRS;
    if (own->unit->memory == ADDRESSED_BUFFERS)
        list = OCL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT;
    int32_t status = OCL_SUCCESS;
    if (count > 0)
        status = own->cl->SetKernelExecInfo(kernel, list, count * sizeof *addresses, addresses);
    free(addresses);
    return status;
}
