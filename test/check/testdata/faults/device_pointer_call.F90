! A host procedure is called inside host_data.
! fix: outside 'host_data'
program fault
  implicit none
  real(8) :: a(4)
  a = 1
  !$acc data copyin(a) ! other
#ifndef FIXED
  !$acc host_data use_device(a)
#endif
  call show(a)
#ifndef FIXED
  !$acc end host_data
#endif
  !$acc end data
contains
  subroutine show(x)
    real(8) :: x(4)
    print *, 2 * x(2) ! device-pointer: reads the device's copy of
  end subroutine
end program
