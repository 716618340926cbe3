/* The opencl device, which is any OpenCL device, and radeon, which is those that are AMD's GPUs. Each
 * device has a context of its own. */

#include "opencl_api.h"

#include "opencl_find.c"
#include "opencl_queues.c"
#include "opencl_memory.c"
#include "opencl_kernels.c"

static void start_opencl_unit(struct device *device, const struct opencl_unit *unit)
{
    refuse_inherited(unit->library, device);
    struct opencl_device *own = device->own;
    if (!own) {
        own = device->own = new_zeroed(1, sizeof *own);
        own->device = device;
        own->unit = unit;
        own->cl = &unit->library->cl;
        pthread_mutex_lock(&opencl_lock);
        own->next = opencl_devices;
        opencl_devices = own;
        pthread_mutex_unlock(&opencl_lock);
    }
    const intptr_t properties[] = {OCL_CONTEXT_PLATFORM, (intptr_t)own->unit->platform, 0};
    int32_t status;
    own->context = own->cl->CreateContext(properties, 1, &own->unit->id, NULL, NULL, &status);
    if (status != OCL_SUCCESS)
        fail(NULL, acc_error_device_init, "%s (%s) cannot be started: %s error %d", say_device(device).text,
             unit->name, unit->library->name, (int)status);
}

static void opencl_start(struct device *device)
{
    start_opencl_unit(device, opencl_unit(device->type, device->number));
}

static void opencl_stop(struct device *device)
{
    struct opencl_device *own = usable_opencl(device);
    for (struct opencl_queue *queue = own->queues; queue < own->queues + GPU_QUEUE_COUNT; queue++) {
        if (queue->handle && !own->only_queue)
            own->cl->ReleaseCommandQueue(queue->handle);
        queue->handle = NULL;
    }
    if (own->only_queue)
        own->cl->ReleaseCommandQueue(own->only_queue);
    own->only_queue = NULL;
    if (own->address_kernel) {
        own->cl->ReleaseKernel(own->address_kernel);
        own->cl->ReleaseProgram(own->address_program);
        own->cl->ReleaseMemObject(own->address_result);
        own->address_kernel = NULL;
    }
    own->cl->ReleaseContext(own->context);
}

static const struct gpu_driver opencl_gpu = {
    .platform = GW_OPENCL,
    .limits = opencl_limits,
    .compiler = opencl_compiler,
    .build = opencl_build,
    .load = opencl_load,
    .unload = opencl_unload,
    .find = opencl_find,
    .run = opencl_run,
    .slot_room = opencl_slot_room,
};

/* What any library with OpenCL's calls does in the same way. */
#define OPENCL_CALLS                                                                               \
    .isolated = true, .allocate = opencl_allocate, .release = opencl_release, .copy = opencl_copy, \
    .fill = opencl_fill, .order = opencl_order, .is_idle = opencl_is_idle, .finish = opencl_finish, \
    .awaits_download = awaits_opencl_download, \
    .mark = opencl_mark, .read_mark = opencl_read_mark
#define OPENCL_DRIVER                                                                              \
    OPENCL_CALLS, .api = acc_device_api_opencl, .gpu = &opencl_gpu, .start = opencl_start, .stop = opencl_stop

/* One at_fork serves both. */
static const struct driver opencl_driver = {OPENCL_DRIVER, .count = opencl_count, .describe = opencl_describe,
                                            .at_fork = opencl_at_fork};
static const struct driver radeon_driver = {OPENCL_DRIVER, .count = radeon_count, .describe = radeon_describe};
