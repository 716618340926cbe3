/* The OpenACC 3.3 runtime API, for C89 and later and for C++.
 *
 * Parameters are described in comments and left unnamed, so that no macro of the user's can break a
 * prototype. */
#ifndef GW_OPENACC_H
#define GW_OPENACC_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum acc_device_t {
    acc_device_none = 0,
    acc_device_default = 1,
    acc_device_host = 2, /* all cores and vector lanes, on the program's own memory */
    acc_device_multicore = 2,
    acc_device_not_host = 3,
    acc_device_nvidia = 4,
    acc_device_radeon = 5,
    acc_device_opencl = 9,
    acc_device_current = 10,
    acc_device_discrete = 16, /* the host's cores, on separate memory and with real queues */
    acc_device_pezy = 17
} acc_device_t;

typedef enum acc_device_property_t {
    acc_property_memory = 1,
    acc_property_free_memory = 2,
    acc_property_shared_memory_support = 3,
    acc_property_name = 4,
    acc_property_vendor = 5,
    acc_property_driver = 6
} acc_device_property_t;

enum { acc_async_sync = -1, acc_async_noval = -2, acc_async_default = -3 };

/* The spellings of programs written for the Omni compiler. */
#define ACC_ASYNC_SYNC (-1)
#define ACC_ASYNC_NOVAL (-2)

/* Devices. An int argument is a device number, from 0. */
int acc_get_num_devices(acc_device_t);
void acc_set_device_type(acc_device_t);
acc_device_t acc_get_device_type(void);
void acc_set_device_num(int, acc_device_t);
int acc_get_device_num(acc_device_t);
size_t acc_get_property(int, acc_device_t, acc_device_property_t);
const char *acc_get_property_string(int, acc_device_t, acc_device_property_t);
void acc_init(acc_device_t);
void acc_init_device(int, acc_device_t);
void acc_shutdown(acc_device_t);
void acc_shutdown_device(int, acc_device_t);
int acc_on_device(acc_device_t);

/* Gangway's own: a type's name, such as "host", or "unknown" for a value that is no type. */
const char *acc_device_type_name(acc_device_t);

/* Gangway's own: why there is no device of a type, or null if there is one. */
const char *acc_device_type_absence(acc_device_t);

/* Queues. The arguments are, where the name has them: the queue to wait for (not with _all), the
 * queue that waits (_async), and a device number (_device). */
int acc_async_test(int);
int acc_async_test_device(int, int);
int acc_async_test_all(void);
int acc_async_test_all_device(int);
void acc_wait(int);
void acc_wait_device(int, int);
void acc_wait_all(void);
void acc_wait_all_device(int);
void acc_wait_async(int, int);
void acc_wait_device_async(int, int, int);
void acc_wait_all_async(int);
void acc_wait_all_device_async(int, int);
int acc_get_default_async(void);
void acc_set_default_async(int);

/* (count, queues[, device number]): the index of a queue that has finished, or -1. */
int acc_wait_any(int, int[]);
int acc_wait_any_device(int, int[], int);

/* Device memory. */
void *acc_malloc(size_t);
void acc_free(void *);

/* Data lifetimes: (host address, bytes[, queue]). A result is the device address. */
void *acc_copyin(void *, size_t);
void *acc_create(void *, size_t);
void acc_copyin_async(void *, size_t, int);
void acc_create_async(void *, size_t, int);
void acc_copyout(void *, size_t);
void acc_delete(void *, size_t);
void acc_copyout_finalize(void *, size_t);
void acc_delete_finalize(void *, size_t);
void acc_copyout_async(void *, size_t, int);
void acc_delete_async(void *, size_t, int);
void acc_copyout_finalize_async(void *, size_t, int);
void acc_delete_finalize_async(void *, size_t, int);
void acc_update_device(void *, size_t);
void acc_update_self(void *, size_t);
void acc_update_device_async(void *, size_t, int);
void acc_update_self_async(void *, size_t, int);
int acc_is_present(void *, size_t);

/* (host address, device address, bytes), and (host address). */
void acc_map_data(void *, void *, size_t);
void acc_unmap_data(void *);

void *acc_deviceptr(void *);
void *acc_hostptr(void *);

/* Copies: (destination, source, bytes[, queue]). */
void acc_memcpy_to_device(void *, void *, size_t);
void acc_memcpy_to_device_async(void *, void *, size_t, int);
void acc_memcpy_from_device(void *, void *, size_t);
void acc_memcpy_from_device_async(void *, void *, size_t, int);
void acc_memcpy_device(void *, void *, size_t);
void acc_memcpy_device_async(void *, void *, size_t, int);

/* (host destination, host source, bytes, destination device, source device[, source's queue]). */
void acc_memcpy_d2d(void *, void *, size_t, int, int);
void acc_memcpy_d2d_async(void *, void *, size_t, int, int, int);

/* Pointers in device memory: (the pointer's host address[, queue]). */
void acc_attach(void **);
void acc_attach_async(void **, int);
void acc_detach(void **);
void acc_detach_async(void **, int);
void acc_detach_finalize(void **);
void acc_detach_finalize_async(void **, int);

/* For sharing an nvidia device with CUDA code: its CUdevice, its CUcontext, and the CUstream of a queue.
 * On any other device they give null. */
void *acc_get_current_cuda_device(void);
void *acc_get_current_cuda_context(void);
void *acc_get_cuda_stream(int);

/* Spellings from OpenACC 1.0 and 2.0. */
void *acc_pcopyin(void *, size_t);
void *acc_present_or_copyin(void *, size_t);
void *acc_pcreate(void *, size_t);
void *acc_present_or_create(void *, size_t);
void acc_async_wait(int);
void acc_async_wait_all(void);

#ifdef __cplusplus
}
#endif

#endif
