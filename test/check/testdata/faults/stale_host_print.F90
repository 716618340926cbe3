! A section is printed from the host's copy.
! fix: update self(u)
program fault
  implicit none
  real(8), allocatable :: u(:, :)
  integer :: i, j
  allocate(u(0:5, -2:3), source=0d0)
  !$acc data copy(u)
  !$acc parallel loop collapse(2)
  do j = -2, 3
    do i = 1, 5
      u(i, j) = 1 ! other
    end do
  end do
#ifdef FIXED
  !$acc update self(u)
#endif
  print *, u(:, 2) ! stale-host: reads 'u(1, 2)'
  !$acc end data
end program
