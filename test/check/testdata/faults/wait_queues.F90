! A region does not wait for the upload on another queue.
! fix: add 'wait(1)'
program fault
  implicit none
  real(8) :: a(8), b(8)
  a = 1
  !$acc data create(a) copyout(b)
  !$acc update device(a) async(1) ! other
#ifdef FIXED
  !$acc wait(1) async(2)
#endif
  !$acc kernels async(2)
  b = a ! missing-wait: reads 'a(1)'
  !$acc end kernels
  !$acc wait
  !$acc end data
end program
