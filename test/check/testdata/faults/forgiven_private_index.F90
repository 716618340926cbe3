! An inner loop privatises the index of the outer one.
! fix: remove 'j'
program fault
  implicit none
  real :: a(4, 4)
  integer :: i, j
  !$acc parallel loop copyout(a)
  do j = 1, 4
#ifndef FIXED
    !$acc loop private(j) ! forgiven: 'j' is private but is never assigned
#else
    !$acc loop
#endif
    do i = 1, 4
      a(i, j) = j
    end do
  end do
end program
