! The results are deleted, not copied out.
! fix: copyout(a)
program fault
  implicit none
  integer :: a(20)
  a = 0
  !$acc enter data copyin(a)
  !$acc kernels present(a)
  a(3:) = 5 ! other
  !$acc end kernels
#ifndef FIXED
  !$acc exit data delete(a)
#else
  !$acc exit data copyout(a)
#endif
  print *, sum(a) ! stale-host: reads 'a(3)'
end program
