! The stencil reads below the mapped section.
! fix: widen the section
program fault
  implicit none
  real :: a(0:11), b(10)
  integer :: i
  a = 1
#ifndef FIXED
  !$acc parallel loop copyin(a(1:11)) copyout(b) ! other
#else
  !$acc parallel loop copyin(a(0:11)) copyout(b)
#endif
  do i = 1, 10
    b(i) = a(i - 1) + a(i + 1) ! outside-section: reads 'a(0)', which is before the start
  end do
end program
