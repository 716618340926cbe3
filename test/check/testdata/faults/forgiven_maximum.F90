! The compiler supplies a missing reduction.
! fix: add 'reduction(max:top)'
program fault
  implicit none
  real :: top
  integer :: i
  top = 0
#ifndef FIXED
  !$acc parallel loop
#else
  !$acc parallel loop reduction(max:top)
#endif
  do i = 1, 10 ! forgiven: needs the clause 'reduction(max:top)'
    top = max(top, real(i))
  end do
  print *, top
end program
