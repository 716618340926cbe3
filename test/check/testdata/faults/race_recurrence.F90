! The outer loop of a sweep is marked independent.
! fix: loop seq
program fault
  implicit none
  real(8) :: t(4, 6)
  integer :: i, k
  t = 1
  !$acc kernels copy(t)
#ifndef FIXED
  !$acc loop independent
#else
  !$acc loop seq
#endif
  do k = 2, 6 ! other
    !$acc loop independent
    do i = 1, 4
      t(i, k) = t(i, k - 1) + 1 ! race: reads 't(1, 2)'
    end do
  end do
  !$acc end kernels
end program
