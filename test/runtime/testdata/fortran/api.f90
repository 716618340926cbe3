! The openacc module on the discrete device, with integers of several kinds.
program api
  use checks
  use, intrinsic :: iso_c_binding
  use, intrinsic :: openacc
  implicit none
  real(8), target :: a(4, 2), b(8)
  type(c_ptr) :: d
  character(200) :: text
  integer :: queues(3)

  call check(openacc_version == 202211 .and. acc_get_device_type() == acc_device_discrete, 'our constants')
  call check(acc_on_device(acc_device_host) .and. .not. acc_on_device(acc_device_not_host), 'acc_on_device')
  call check(acc_get_num_devices(acc_device_discrete) == 2, 'acc_get_num_devices')
  call acc_init_device(1_8, acc_device_discrete)
  call check(acc_get_device_num(acc_device_discrete) == 1, 'acc_init_device')
  call acc_set_device_num(0, acc_device_discrete)
  call check(acc_get_property(0, acc_device_discrete, acc_property_memory) > 0, 'acc_get_property')
  text = repeat('?', len(text))
  call acc_get_property_string(0, acc_device_discrete, acc_property_name, text)
  call check(text == 'host processor with separate memory 0', 'a padded string')
  call acc_get_property_string(0, acc_device_discrete, acc_property_name, text(2:4))
  call check(text(1:6) == 'hhos p', 'a cut string')

  a = 1
  call acc_pcopyin(a)
  call acc_create(b(1), 32_2)
  call check(acc_is_present(a(:, 2)) .and. acc_is_present(b(1:4)) .and. .not. acc_is_present(b, 33_8), 'sizes')
  a = 2
  call acc_update_self_async(a(:, 1), 3_8)
  call acc_update_self_async(a(2, 2), 8, 3_1)
  call acc_update_self_async(async_arg=3, data_arg=a(4, 2))
  call acc_wait_async(3, 4)
  queues = [integer :: acc_async_sync, 4, acc_async_sync]
  call check(acc_wait_any(3, queues) == 2 .and. acc_wait_any(1, queues) == -1, 'acc_wait_any')
  call acc_async_wait_all()
  call check(acc_async_test(3) .and. acc_async_test_all_device(0), 'idle queues')
  call check(all(nint(reshape(a, [8])) == [1, 1, 1, 1, 2, 1, 2, 1]), 'both forms of an async routine')
  call acc_delete(b(1), 32)

  d = acc_malloc(64)
  call acc_memcpy_to_device(d, a, 64_c_size_t)
  call acc_map_data(b, d, 64)
  call check(c_associated(acc_deviceptr(b), d) .and. c_associated(acc_hostptr(d), c_loc(b)), 'acc_map_data')
  call acc_update_self(b)
  call check(nint(sum(b)) == 10, 'acc_memcpy_to_device')
  call acc_unmap_data(b)
  call acc_memcpy_device(d, acc_deviceptr(a), 64)
  call acc_memcpy_from_device_async(b, d, 64, 1)
  call acc_wait(1)
  call check(nint(sum(b)) == 8, 'acc_memcpy_device')
  call acc_free(d)

  call acc_copyin(a)
  call acc_copyout_finalize(a)
  call check(.not. acc_is_present(a) .and. nint(sum(a)) == 8, 'acc_copyout_finalize')

  call get_command_argument(1, text)
  if (text == 'strided') call acc_copyin(b(::2))
  if (text == 'real') call acc_copyin(b, 8.0)
  if (text == 'queue') call acc_copyin_async(b)
end program
