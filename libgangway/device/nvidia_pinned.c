/* Pinned host memory, which a GPU can copy to and from while the host goes on. The caller holds the
 * device's lock, and has entered its context.
 *
 * Each queue fills a slab from front to back. Full slabs come round again once the work that used
 * them is done, so a steady stream of transfers neither waits nor allocates. */

enum {
    PINNED_CHUNK = 1 << 20, /* the most data in one copy */
    PINNED_ALIGNMENT = 64,
    PINNED_SLAB_BYTES = PINNED_CHUNK + PINNED_ALIGNMENT, /* with room for a note in front */
    PINNED_SLAB_LIMIT = 256                              /* past this, the host waits for a queue */
};

struct pinned_slab {
    char *memory;
    size_t used;
    CUevent released;
    struct pinned_slab *next;
};

/* Null if no more memory can be pinned. */
static struct pinned_slab *new_slab(struct device *device)
{
    void *memory;
    CUresult result = cuda.cuMemHostAlloc(&memory, PINNED_SLAB_BYTES, 0);
    if (result == CUDA_ERROR_OUT_OF_MEMORY)
        return NULL;
    check_cuda(device, result, "pin host memory");
    struct pinned_slab *slab = new_zeroed(1, sizeof *slab);
    slab->memory = memory;
    check_cuda(device, cuda.cuEventCreate(&slab->released, CU_EVENT_DISABLE_TIMING), "pin host memory");
    cuda_gpu(device)->slab_count++;
    return slab;
}

/* Frees those that follow it too. */
static void free_slabs(struct device *device, struct pinned_slab **first)
{
    for (struct pinned_slab *slab; (slab = *first); free(slab)) {
        *first = slab->next;
        check_cuda(device, cuda.cuEventDestroy(slab->released), "unpin host memory");
        check_cuda(device, cuda.cuMemFreeHost(slab->memory), "unpin host memory");
        cuda_gpu(device)->slab_count--;
    }
}

/* Counts the queue's present slab as full. */
static void retire_slab(struct device *device, struct cuda_queue *queue)
{
    check_cuda(device, cuda.cuEventRecord(queue->slab->released, queue->stream), "mark a queue");
    *(queue->oldest ? &queue->newest->next : &queue->oldest) = queue->slab;
    queue->newest = queue->slab;
    queue->slab = NULL;
}

/* Takes back a full slab that is no longer in use, trying the given queue's first. */
static struct pinned_slab *reuse_slab(struct device *device, int first, bool wait)
{
    for (int i = 0; i < QUEUE_COUNT; i++) {
        struct cuda_queue *queue = cuda_queue(device, (first + i) % QUEUE_COUNT);
        struct pinned_slab *slab = queue->oldest;
        if (!slab)
            continue;
        CUresult result = (wait ? cuda.cuEventSynchronize : cuda.cuEventQuery)(slab->released);
        if (result == CUDA_ERROR_NOT_READY)
            continue;
        check_cuda(device, result, "wait for a transfer");
        queue->oldest = slab->next;
        slab->next = NULL;
        slab->used = 0;
        return slab;
    }
    return NULL;
}

static struct pinned_slab *take_slab(struct device *device, int number)
{
    struct pinned_slab *slab = reuse_slab(device, number, false);
    if (!slab && cuda_gpu(device)->slab_count < PINNED_SLAB_LIMIT)
        slab = new_slab(device);
    if (!slab)
        slab = reuse_slab(device, number, true);
    for (int other = 0; !slab && other < QUEUE_COUNT; other++) {
        if (cuda_queue(device, other)->slab) {
            retire_slab(device, cuda_queue(device, other));
            slab = reuse_slab(device, other, true);
        }
    }
    if (!slab)
        fail_in_cuda(device, CUDA_ERROR_OUT_OF_MEMORY, "pin host memory");
    return slab;
}

/* Gives memory for work that the caller adds to the queue before it asks again. */
static char *reserve_pinned(struct device *device, int number, size_t bytes)
{
    struct cuda_queue *queue = cuda_queue(device, number);
    if (queue->slab && queue->slab->used + bytes > PINNED_SLAB_BYTES)
        retire_slab(device, queue);
    if (!queue->slab)
        queue->slab = take_slab(device, number);
    char *memory = queue->slab->memory + queue->slab->used;
    queue->slab->used += (bytes + PINNED_ALIGNMENT - 1) / PINNED_ALIGNMENT * PINNED_ALIGNMENT;
    return memory;
}

/* The chunks of a synchronous transfer take turns in two slabs. */
static struct pinned_slab *relay_slab(struct device *device, size_t offset)
{
    struct pinned_slab **slab = &cuda_gpu(device)->relay[offset / PINNED_CHUNK % 2];
    if (!*slab)
        *slab = take_slab(device, 0);
    return *slab;
}

/* Whether the program has pinned the whole range itself. The plural call is the one that does not
 * count ordinary memory as an error. */
static bool is_pinned(const void *host, size_t bytes)
{
    unsigned type = 0;
    CUdeviceptr start = 0, address = (uintptr_t)host;
    size_t size = 0;
    unsigned attributes[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
                             CU_POINTER_ATTRIBUTE_RANGE_SIZE};
    void *values[] = {&type, &start, &size};
    return cuda.cuPointerGetAttributes(COUNT_OF(attributes), attributes, values, address) == CUDA_SUCCESS &&
           type == CU_MEMORYTYPE_HOST && start <= address && address + bytes <= start + size;
}
