! flags: -Wno-function-elimination -Wno-unused-parameter
! The openacc module and openacc_lib.h.
include 'check.inc'

subroutine through_the_header()
  use checks
  implicit none
  include 'openacc_lib.h'
  real :: x(10)
  x = 1
  call acc_copyin(x)
  call check('the header', acc_is_present(x) .and. acc_get_num_devices(acc_device_host) == 1)
  call acc_delete(x)
  call check('its constants', openacc_version >= 201711 .and. acc_async_sync /= acc_async_noval)
end subroutine

program api
  use checks
  use openacc
  use iso_c_binding
  implicit none
  integer, parameter :: n = 100
  integer(acc_device_kind) :: device
  integer(acc_handle_kind) :: queue
  integer, target :: a(n)
  real(8) :: grid(10, -2:7), scalar
  character(200) :: name
  type(c_ptr) :: address
  logical :: on_host
  integer :: i

  device = acc_get_device_type()
  call acc_init(device)
  call acc_set_device_num(acc_get_device_num(device), device)
  call check('devices', acc_get_num_devices(device) >= 1 .and. acc_get_device_type() == device)
  name = repeat('?', len(name))
  call acc_get_property_string(acc_get_device_num(device), device, acc_property_name, name)
  call check('a name is padded with blanks', name /= '' .and. name(200:) == ' ' .and. index(name, c_null_char) == 0)
  if (separate()) call check('memory', acc_get_property(0, device, acc_property_memory) > 0)

  !$acc serial copyout(on_host)
  on_host = acc_on_device(acc_device_host)
  !$acc end serial
  call check('acc_on_device', acc_on_device(acc_device_host) .and. (on_host .neqv. separate()))

  grid = 1
  call acc_copyin(grid(:, 0:3))
  call check('a section', acc_is_present(grid(:, 1)) .and. (acc_is_present(grid) .neqv. separate()))
  call check('an element and a length', acc_is_present(grid(1, 0), 320))
  if (separate()) call check('one byte more', .not. acc_is_present(grid(1, 0), 321))
  !$acc kernels present(grid(:, 0:3))
  grid(:, 0:3) = 2
  !$acc end kernels
  call acc_update_self(grid(:, 1))
  call check('acc_update_self', count(grid > 1) == merge(10, 40, separate()))
  grid(:, 2) = 5
  call acc_update_device(grid(1, 2), 80_c_int32_t)
  call acc_copyout(grid(:, 0:3))
  call check('acc_copyout', nint(sum(grid)) == 60 + 60 + 50)

  scalar = 1
  call acc_create(scalar)
  call acc_pcopyin(scalar)
  call acc_present_or_create(scalar)
  call acc_delete(scalar)
  call check('counts', acc_is_present(scalar))
  call acc_delete_finalize(scalar)
  call check('finalize', acc_is_present(scalar) .neqv. separate())

  a = 3
  queue = 4
  call acc_copyin_async(a, queue)
  call acc_wait_async(queue, 5)
  !$acc parallel loop present(a) async(5)
  do i = 1, n
    a(i) = a(i) + i
  end do
  call acc_update_self_async(a, 5)
  call acc_wait(5)
  call check('queues', acc_async_test(5) .and. all(a == [(3 + i, i = 1, n)]))

  !$acc host_data use_device(a)
  address = c_loc(a)
  call clear(a, 10)
  !$acc end host_data
  call check('host_data', c_associated(address, c_loc(a)) .neqv. separate())
  call acc_copyout_finalize_async(a, queue)
  call acc_wait_all()
  call check('deviceptr', all(a(:10) == 0) .and. a(11) == 14 .and. acc_async_test_all())
  call through_the_header()
  call finish()
contains
  subroutine clear(on_device, length)
    integer, intent(in) :: length
    integer, intent(inout) :: on_device(length)
    integer :: i
    !$acc parallel loop deviceptr(on_device)
    do i = 1, length
      on_device(i) = 0
    end do
  end subroutine
end program
