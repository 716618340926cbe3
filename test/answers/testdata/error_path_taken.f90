! flags: -std=legacy; stops on host discrete opencl nvidia: error_path_taken.f90:10: error: the 'pause' statement is not supported; warnings: 1
! The run that does reach what no device can do stops there, with the line and the cause.
program error_path_taken
  implicit none
  real :: a(100)
  integer :: i
  a = [(50 - i, i = 1, 100)]
  !$acc parallel loop copy(a)
  do i = 1, 100
    if (a(i) < 0) pause
  end do
end program
