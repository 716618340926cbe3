! stops on discrete opencl nvidia: temporary_left_on_device.f90:15: error: 'a(1,:)' is not contiguous
! A callee cannot leave the copy of a section with gaps on the device.
module m
contains
  subroutine enter(x)
    real :: x(4)
    !$acc enter data copyin(x)
  end subroutine
end module

program p
  use m
  real :: a(4,4)
  a = 0
  call enter(a(1,:))
end program
