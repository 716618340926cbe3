! The host's initial values never reach the device.
! fix: copyin(a)
program fault
  implicit none
  real :: a(5, 5), b(5, 5)
  a = 1
#ifndef FIXED
  !$acc data create(a) copyout(b) ! other
#else
  !$acc data copyin(a) copyout(b)
#endif
  !$acc kernels
  b = max(a, 0.0) ! uninitialized: reads 'a(1, 1)'
  !$acc end kernels
  !$acc end data
end program
