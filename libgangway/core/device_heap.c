/* What all the kernels of a GPU share: the lock, and the heap that their malloc takes from. Each is made when a kernel
 * first needs it. The caller holds the device's lock. */

/* The kernels' lists have room for 32 sizes of block, and for 32 bits of an offset in units of 32 bytes. */
static const size_t largest_heap = (size_t)1 << 35;

static void make_heap(const struct call *call)
{
    struct device *device = call->device;
    struct gpu_state *gpu = device->gpu;
    size_t megabytes = (size_t)number_setting("GANGWAY_HEAP_MEGABYTES", 1, (int)(largest_heap >> 20), 0);
    size_t bytes = megabytes ? megabytes << 20 : gpu->scratch_budget;
    bytes = bytes < largest_heap ? bytes : largest_heap;
    bytes = megabytes || bytes < sizeof(gw_heap) ? bytes + sizeof(gw_heap) : bytes;
    gpu->heap = own_block(call, bytes, "the kernels' heap");
    uintptr_t address = gpu->heap->address;
    const gw_word start[] = {sizeof(gw_heap), (gw_word)bytes};
    device->driver->fill(device, SYNCHRONOUS, address, 0, sizeof(gw_heap));
    device->driver->copy(device, SYNCHRONOUS, UPLOAD_VALUE, address, (uintptr_t)start, sizeof start);
    device->driver->copy(device, SYNCHRONOUS, UPLOAD_VALUE, gpu->lock_word->address + offsetof(gw_shared, heap),
                         (uintptr_t)&address, sizeof address);
    device->driver->finish(device, SYNCHRONOUS);
}

/* Gives the address of the device's gw_shared, for a kernel with some flags of gw_need_flag. */
static uintptr_t use_shared(const struct call *call, int needs)
{
    struct gpu_state *gpu = call->device->gpu;
    if (!gpu->lock_word)
        gpu->lock_word = own_zeroed_block(call, sizeof(gw_shared), "a lock");
    if (!gpu->heap && (needs & GW_USES_HEAP))
        make_heap(call);
    return gpu->lock_word->address;
}
