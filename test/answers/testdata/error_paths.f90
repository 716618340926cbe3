! module: support/complaints.f90; warnings: 4
! What no device can do costs a warning on a path that is not taken. On the CPU a public routine can still do it.
program error_paths
  use complaints
  use openacc
  implicit none
  real :: a(100)
  character(40) :: message
  integer :: i
  logical :: on_cpu
  a = 1
  !$acc parallel loop copy(a) private(message)
  do i = 1, 100
    if (a(i) < 0) then
      write (message, '(a, i0)') 'negative at ', i
      call give_up(message)
    end if
    a(i) = noisy(2 * a(i), .false.)
    if (a(i) > 0) cycle
    read (*, *) a(i)
  end do
  if (any(a /= 2)) error stop 1
  on_cpu = any(acc_get_device_type() == [acc_device_host, acc_device_discrete])
  !$acc serial copy(a, message)
  a(1) = noisy(a(1), on_cpu)
  if (on_cpu) write (message, '(f4.1)') a(1)
  !$acc end serial
  if (on_cpu .and. message /= '-2.0') error stop 2
end program
