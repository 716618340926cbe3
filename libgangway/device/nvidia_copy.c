/* Transfers. They pass through pinned memory, since the driver may make the host wait for a whole
 * queue when it is given any other kind. */

/* A copy within the host that a stream makes when its turn comes. It lies in front of its pinned data. */
struct host_errand {
    void *to;
    const void *from;
    size_t bytes;
    struct host_errand *next, **link; /* a download's place in cuda_downloads */
};
_Static_assert(sizeof(struct host_errand) <= PINNED_ALIGNMENT, "an errand fits in front of its data");

/* The driver's own thread takes this lock, so it is never held across a call to the driver. */
static pthread_mutex_t cuda_downloads_lock = PTHREAD_MUTEX_INITIALIZER;
static struct host_errand *cuda_downloads; /* those of every GPU that have yet to arrive */

static void run_errand(void *argument)
{
    struct host_errand *errand = argument;
    memcpy(errand->to, errand->from, errand->bytes);
    pthread_mutex_lock(&cuda_downloads_lock);
    if (errand->link && (*errand->link = errand->next))
        errand->next->link = errand->link;
    pthread_mutex_unlock(&cuda_downloads_lock);
}

static void list_cuda_download(struct host_errand *errand)
{
    pthread_mutex_lock(&cuda_downloads_lock);
    if ((errand->next = cuda_downloads))
        cuda_downloads->link = &errand->next;
    errand->link = &cuda_downloads;
    cuda_downloads = errand;
    pthread_mutex_unlock(&cuda_downloads_lock);
}

static bool awaits_cuda_download(uintptr_t host, size_t bytes)
{
    pthread_mutex_lock(&cuda_downloads_lock);
    const struct host_errand *errand = cuda_downloads;
    while (errand && ((uintptr_t)errand->to >= host + bytes || host >= (uintptr_t)errand->to + errand->bytes))
        errand = errand->next;
    pthread_mutex_unlock(&cuda_downloads_lock);
    return errand != NULL;
}

static size_t chunk_at(size_t offset, size_t bytes)
{
    return bytes - offset < PINNED_CHUNK ? bytes - offset : PINNED_CHUNK;
}

static void check_cuda_copy(struct device *device, CUresult result, CUdeviceptr address, size_t bytes)
{
    if (result == CUDA_ERROR_INVALID_VALUE)
        fail_in_cuda(device, result,
                     phrase("copy %s, which may not be device memory,", say_range(address, address + bytes).text).text);
    check_cuda(device, result, "copy data");
}

static void send_pinned(struct device *device, CUstream stream, CUdeviceptr to, const void *from, size_t bytes)
{
    check_cuda_copy(device, cuda.cuMemcpyHtoDAsync(to, from, bytes, stream), to, bytes);
}

static void receive_pinned(struct device *device, CUstream stream, void *to, CUdeviceptr from, size_t bytes)
{
    check_cuda_copy(device, cuda.cuMemcpyDtoHAsync(to, from, bytes, stream), from, bytes);
}

static void queue_cuda_upload(struct device *device, int queue, CUdeviceptr to, const char *from,
                              size_t bytes, bool in_turn)
{
    CUstream stream = open_stream(device, queue);
    for (size_t offset = 0; offset < bytes; offset += PINNED_CHUNK) {
        size_t size = chunk_at(offset, bytes), note = in_turn ? PINNED_ALIGNMENT : 0;
        void *reserved = reserve_pinned(device, queue, note + size);
        char *data = (char *)reserved + note;
        if (in_turn) {
            *(struct host_errand *)reserved = (struct host_errand){.to = data, .from = from + offset, .bytes = size};
            check_cuda(device, cuda.cuLaunchHostFunc(stream, run_errand, reserved), "copy data");
        } else {
            memcpy(data, from + offset, size);
        }
        send_pinned(device, stream, to + offset, data, size);
    }
}

static void queue_cuda_download(struct device *device, int queue, char *to, CUdeviceptr from, size_t bytes)
{
    CUstream stream = open_stream(device, queue);
    for (size_t offset = 0; offset < bytes; offset += PINNED_CHUNK) {
        size_t size = chunk_at(offset, bytes);
        struct host_errand *errand = (void *)reserve_pinned(device, queue, PINNED_ALIGNMENT + size);
        char *data = (char *)errand + PINNED_ALIGNMENT;
        *errand = (struct host_errand){.to = to + offset, .from = data, .bytes = size};
        receive_pinned(device, stream, data, from + offset, size);
        list_cuda_download(errand);
        check_cuda(device, cuda.cuLaunchHostFunc(stream, run_errand, errand), "copy data");
    }
}

/* The host fills one slab while the GPU empties the other. The caller waits for the last two. */
static void relay_upload(struct device *device, CUdeviceptr to, const char *from, size_t bytes)
{
    for (size_t offset = 0; offset < bytes; offset += PINNED_CHUNK) {
        const struct pinned_slab *slab = relay_slab(device, offset);
        if (offset >= 2 * PINNED_CHUNK)
            check_cuda(device, cuda.cuEventSynchronize(slab->released), "copy data");
        memcpy(slab->memory, from + offset, chunk_at(offset, bytes));
        send_pinned(device, NULL, to + offset, slab->memory, chunk_at(offset, bytes));
        if (offset + 2 * PINNED_CHUNK < bytes)
            check_cuda(device, cuda.cuEventRecord(slab->released, NULL), "copy data");
    }
}

/* The GPU is one chunk ahead of the host. All has arrived on return. */
static void relay_download(struct device *device, char *to, CUdeviceptr from, size_t bytes)
{
    const struct pinned_slab *slab = relay_slab(device, 0);
    size_t offset = 0;
    receive_pinned(device, NULL, slab->memory, from, chunk_at(0, bytes));
    for (size_t next; (next = offset + PINNED_CHUNK) < bytes; offset = next) {
        const struct pinned_slab *ahead = relay_slab(device, next);
        check_cuda(device, cuda.cuEventRecord(slab->released, NULL), "copy data");
        receive_pinned(device, NULL, ahead->memory, from + next, chunk_at(next, bytes));
        check_cuda(device, cuda.cuEventSynchronize(slab->released), "copy data");
        memcpy(to + offset, slab->memory, PINNED_CHUNK);
        slab = ahead;
    }
    await_stream(device, SYNCHRONOUS);
    memcpy(to + offset, slab->memory, bytes - offset);
}

static void download_now(struct device *device, char *to, CUdeviceptr from, size_t bytes)
{
    if (bytes < PINNED_CHUNK || !is_pinned(to, bytes)) {
        relay_download(device, to, from, bytes);
        return;
    }
    receive_pinned(device, NULL, to, from, bytes);
    await_stream(device, SYNCHRONOUS);
}

static void upload_now(struct device *device, CUdeviceptr to, const char *from, size_t bytes)
{
    if (bytes < PINNED_CHUNK || !is_pinned(from, bytes))
        relay_upload(device, to, from, bytes);
    else
        send_pinned(device, NULL, to, from, bytes);
    await_stream(device, SYNCHRONOUS);
}

/* The core does not hold the lock for every synchronous copy, but the slabs need it. */
static void nvidia_copy(struct device *device, int queue, enum direction direction, uintptr_t to,
                        uintptr_t from, size_t bytes)
{
    if (bytes == 0)
        return;
    pthread_mutex_lock(&device->lock);
    bool pushed = enter_context(device);
    if (direction == DEVICE_TO_DEVICE) {
        /* Addresses are unique across GPUs, so the driver can tell when this is between two. */
        check_cuda_copy(device, cuda.cuMemcpyAsync(to, from, bytes, open_stream(device, queue)), to, bytes);
        end_operation(device, queue);
    } else if (queue == SYNCHRONOUS && direction == DOWNLOAD) {
        download_now(device, (char *)to, from, bytes);
    } else if (queue == SYNCHRONOUS) {
        upload_now(device, to, (const char *)from, bytes);
    } else if (direction == DOWNLOAD) {
        queue_cuda_download(device, queue, (char *)to, from, bytes);
        end_operation(device, queue);
    } else {
        queue_cuda_upload(device, queue, to, (const char *)from, bytes,
                          direction == UPLOAD && awaits_cuda_download(from, bytes));
        end_operation(device, queue);
    }
    leave_context(device, pushed);
    pthread_mutex_unlock(&device->lock);
}
