! The host prints a row before its queued update has arrived.
! fix: wait(1)
program fault
  implicit none
  real :: a(6, 4)
  a = 0
  !$acc data copyin(a)
  !$acc kernels async(1)
  a = 3
  !$acc end kernels
  !$acc update self(a(2, :)) async(1) ! other
#ifdef FIXED
  !$acc wait(1)
#endif
  print *, a(2, 3) ! missing-wait: reads 'a(2, 3)'
  !$acc wait
  !$acc update self(a)
  !$acc end data
end program
