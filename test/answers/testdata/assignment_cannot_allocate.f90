! stops on host discrete opencl nvidia: error: this assignment would have to allocate 'b'; also run with: used routine
! Where the host cannot allocate ahead of the region, the assignment stops the program and does not overrun.
module m
contains
  subroutine fill(b, a)
    !$acc routine seq
    real, allocatable :: b(:)
    real :: a(:)
    b = a
  end subroutine
end module

program p
  use m
  real, allocatable :: b(:)
  real :: a(1000)
  character(8) :: how
  call get_command_argument(1, how)
  allocate(b(2), source=0.)
  a = 1
  if (how == 'used') then
    !$acc kernels
    b = [b, a]
    !$acc end kernels
  else if (how == 'routine') then
    !$acc serial
    call fill(b, a)
    !$acc end serial
  else
    !$acc kernels
    b = a(1:count(a > 0))
    !$acc end kernels
  end if
end
