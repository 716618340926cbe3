! copyout replaces a halo that the loop does not write.
! fix: copy(u)
program fault
  implicit none
  real(8) :: u(0:9)
  integer :: i
  u = 1
#ifndef FIXED
  !$acc parallel loop copyout(u) ! other
#else
  !$acc parallel loop copy(u)
#endif
  do i = 0, 8
    u(i) = 2
  end do
  print *, u ! uninitialized: reads 'u(9)', which was overwritten
end program
