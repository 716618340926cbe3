/* Every entry point, in the order of the table that copies of the runtime share.
 *
 * The includer defines FUNCTION(result, name, parameters, arguments) and PROCEDURE(name, parameters,
 * arguments). The implementation of `name` is serve_`name`. */

PROCEDURE(__gangway_compute, (const gw_site *site, gw_word *words), (site, words))
PROCEDURE(__gangway_refuse_alias, (const gw_site *site, const char *pointer, const char *scalar),
          (site, pointer, scalar))
PROCEDURE(__gangway_end_chain, (void), ())
PROCEDURE(__gangway_execute, (const gw_site *site, gw_word *words), (site, words))
FUNCTION(void *, __gangway_data_begin, (const gw_site *site, gw_word *words), (site, words))
PROCEDURE(__gangway_data_end, (void **region), (region))
PROCEDURE(__gangway_use_device, (const gw_site *site, gw_word *words), (site, words))
PROCEDURE(__gangway_declare, (const gw_site *site, gw_word *words), (site, words))
PROCEDURE(__gangway_lock, (void), ())
PROCEDURE(__gangway_unlock, (void), ())
PROCEDURE(__gangway_fork,
          (const gw_context *context, gw_part *body, const void *frame, gw_word parts),
          (context, body, frame, parts))
FUNCTION(void *, __gangway_global,
         (const gw_context *context, void *host, const char *name, int constant),
         (context, host, name, constant))
FUNCTION(void *, __gangway_allocate, (const gw_context *context, gw_word bytes), (context, bytes))
PROCEDURE(__gangway_release, (void *memory), (memory))

FUNCTION(int, acc_get_num_devices, (acc_device_t type), (type))
PROCEDURE(acc_set_device_type, (acc_device_t type), (type))
FUNCTION(acc_device_t, acc_get_device_type, (void), ())
PROCEDURE(acc_set_device_num, (int number, acc_device_t type), (number, type))
FUNCTION(int, acc_get_device_num, (acc_device_t type), (type))
FUNCTION(size_t, acc_get_property, (int number, acc_device_t type, acc_device_property_t property),
         (number, type, property))
FUNCTION(const char *, acc_get_property_string,
         (int number, acc_device_t type, acc_device_property_t property), (number, type, property))
PROCEDURE(acc_init, (acc_device_t type), (type))
PROCEDURE(acc_init_device, (int number, acc_device_t type), (number, type))
PROCEDURE(acc_shutdown, (acc_device_t type), (type))
PROCEDURE(acc_shutdown_device, (int number, acc_device_t type), (number, type))
FUNCTION(int, acc_on_device, (acc_device_t type), (type))
FUNCTION(const char *, acc_device_type_name, (acc_device_t type), (type))
FUNCTION(const char *, acc_device_type_absence, (acc_device_t type), (type))

FUNCTION(int, acc_async_test, (int wait), (wait))
FUNCTION(int, acc_async_test_device, (int wait, int number), (wait, number))
FUNCTION(int, acc_async_test_all, (void), ())
FUNCTION(int, acc_async_test_all_device, (int number), (number))
PROCEDURE(acc_wait, (int wait), (wait))
PROCEDURE(acc_wait_device, (int wait, int number), (wait, number))
PROCEDURE(acc_wait_all, (void), ())
PROCEDURE(acc_wait_all_device, (int number), (number))
PROCEDURE(acc_wait_async, (int wait, int async), (wait, async))
PROCEDURE(acc_wait_device_async, (int wait, int async, int number), (wait, async, number))
PROCEDURE(acc_wait_all_async, (int async), (async))
PROCEDURE(acc_wait_all_device_async, (int async, int number), (async, number))
FUNCTION(int, acc_get_default_async, (void), ())
PROCEDURE(acc_set_default_async, (int async), (async))
FUNCTION(int, acc_wait_any, (int count, int waits[]), (count, waits))
FUNCTION(int, acc_wait_any_device, (int count, int waits[], int number), (count, waits, number))

FUNCTION(void *, acc_malloc, (size_t bytes), (bytes))
PROCEDURE(acc_free, (void *address), (address))
FUNCTION(void *, acc_copyin, (void *host, size_t bytes), (host, bytes))
FUNCTION(void *, acc_create, (void *host, size_t bytes), (host, bytes))
PROCEDURE(acc_copyin_async, (void *host, size_t bytes, int async), (host, bytes, async))
PROCEDURE(acc_create_async, (void *host, size_t bytes, int async), (host, bytes, async))
PROCEDURE(acc_copyout, (void *host, size_t bytes), (host, bytes))
PROCEDURE(acc_delete, (void *host, size_t bytes), (host, bytes))
PROCEDURE(acc_copyout_finalize, (void *host, size_t bytes), (host, bytes))
PROCEDURE(acc_delete_finalize, (void *host, size_t bytes), (host, bytes))
PROCEDURE(acc_copyout_async, (void *host, size_t bytes, int async), (host, bytes, async))
PROCEDURE(acc_delete_async, (void *host, size_t bytes, int async), (host, bytes, async))
PROCEDURE(acc_copyout_finalize_async, (void *host, size_t bytes, int async), (host, bytes, async))
PROCEDURE(acc_delete_finalize_async, (void *host, size_t bytes, int async), (host, bytes, async))
PROCEDURE(acc_update_device, (void *host, size_t bytes), (host, bytes))
PROCEDURE(acc_update_self, (void *host, size_t bytes), (host, bytes))
PROCEDURE(acc_update_device_async, (void *host, size_t bytes, int async), (host, bytes, async))
PROCEDURE(acc_update_self_async, (void *host, size_t bytes, int async), (host, bytes, async))
FUNCTION(int, acc_is_present, (void *host, size_t bytes), (host, bytes))
PROCEDURE(acc_map_data, (void *host, void *address, size_t bytes), (host, address, bytes))
PROCEDURE(acc_unmap_data, (void *host), (host))
FUNCTION(void *, acc_deviceptr, (void *host), (host))
FUNCTION(void *, acc_hostptr, (void *address), (address))

PROCEDURE(acc_memcpy_to_device, (void *to, void *from, size_t bytes), (to, from, bytes))
PROCEDURE(acc_memcpy_to_device_async, (void *to, void *from, size_t bytes, int async),
          (to, from, bytes, async))
PROCEDURE(acc_memcpy_from_device, (void *to, void *from, size_t bytes), (to, from, bytes))
PROCEDURE(acc_memcpy_from_device_async, (void *to, void *from, size_t bytes, int async),
          (to, from, bytes, async))
PROCEDURE(acc_memcpy_device, (void *to, void *from, size_t bytes), (to, from, bytes))
PROCEDURE(acc_memcpy_device_async, (void *to, void *from, size_t bytes, int async),
          (to, from, bytes, async))
PROCEDURE(acc_memcpy_d2d, (void *to, void *from, size_t bytes, int to_number, int from_number),
          (to, from, bytes, to_number, from_number))
PROCEDURE(acc_memcpy_d2d_async,
          (void *to, void *from, size_t bytes, int to_number, int from_number, int async),
          (to, from, bytes, to_number, from_number, async))

PROCEDURE(acc_attach, (void **cell), (cell))
PROCEDURE(acc_attach_async, (void **cell, int async), (cell, async))
PROCEDURE(acc_detach, (void **cell), (cell))
PROCEDURE(acc_detach_async, (void **cell, int async), (cell, async))
PROCEDURE(acc_detach_finalize, (void **cell), (cell))
PROCEDURE(acc_detach_finalize_async, (void **cell, int async), (cell, async))

PROCEDURE(acc_callback_register, (acc_event_t event, acc_callback callback, acc_register_t mode),
          (event, callback, mode))
PROCEDURE(acc_callback_unregister, (acc_event_t event, acc_callback callback, acc_register_t mode),
          (event, callback, mode))
FUNCTION(acc_query_fn, acc_prof_lookup, (const char *name), (name))

PROCEDURE(__gangway_shape, (const gw_context *context, gw_shape *shape), (context, shape))
PROCEDURE(__gangway_launch,
          (const gw_context *context, const gw_shape *shape, void *argument, gw_word bytes),
          (context, shape, argument, bytes))
FUNCTION(gw_word, __gangway_scratch, (const gw_context *context, int slot, gw_word bytes),
         (context, slot, bytes))
PROCEDURE(__gangway_fetch, (const gw_context *context, void *to, gw_word from, gw_word bytes),
          (context, to, from, bytes))
PROCEDURE(__gangway_narrow, (unsigned platforms), (platforms))

FUNCTION(void *, acc_get_current_cuda_device, (void), ())
FUNCTION(void *, acc_get_current_cuda_context, (void), ())
FUNCTION(void *, acc_get_cuda_stream, (int async), (async))

PROCEDURE(__gangway_extent, (const gw_context *context, gw_word base, gw_word range[2]),
          (context, base, range))

PROCEDURE(__gangway_allocated, (gw_word address, gw_word bytes, const char *name, gw_word name_length),
          (address, bytes, name, name_length))
PROCEDURE(__gangway_freeing, (gw_word address), (address))

FUNCTION(gw_word, __gangway_cache_bytes, (void), ())
PROCEDURE(__gangway_phases, (const gw_context *context, const gw_word *args, gw_region *kernel, int *forks),
          (context, args, kernel, forks))

PROCEDURE(__gangway_expect_managed, (void), ())
PROCEDURE(__gangway_forgo_queues, (void), ())

PROCEDURE(__gangway_watch, (const gw_word *variable, const char *name), (variable, name))
PROCEDURE(__gangway_unwatch, (const gw_word *variables, gw_word count), (variables, count))
PROCEDURE(__gangway_leaving, (gw_word cell), (cell))
FUNCTION(gw_word, __gangway_is_current, (gw_word address, gw_word bytes), (address, bytes))
PROCEDURE(__gangway_reallocated, (const gw_word *variables, gw_word declared, const char *name, const char *place),
          (variables, declared, name, place))
FUNCTION(gw_word, __gangway_may_be_apart, (void), ())
FUNCTION(gw_word, __gangway_lend, (const gw_word *array, gw_word written, const char *name, const char *place),
         (array, written, name, place))
PROCEDURE(__gangway_take_back, (void), ())
PROCEDURE(__gangway_expect_result, (const gw_word *array, const char *function, const char *place),
          (array, function, place))
PROCEDURE(__gangway_result_is, (gw_word address, gw_word bytes, const char *function), (address, bytes, function))
PROCEDURE(__gangway_result_assigned, (const gw_word *array), (array))
FUNCTION(gw_word, __gangway_spare, (gw_word bytes), (bytes))
PROCEDURE(__gangway_stop, (const void *place, const void *message), (place, message))

PROCEDURE(__gangway_expect_stack, (const gw_context *context, gw_word bytes), (context, bytes))
FUNCTION(gw_word, __gangway_peek, (const gw_context *context, gw_word from, gw_word bytes), (context, from, bytes))
