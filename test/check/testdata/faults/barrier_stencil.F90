! The second loop reads its neighbours' results from the first.
! fix: parallel loop
program fault
  implicit none
  real :: flux(11), u(10)
  integer :: i
  !$acc data create(flux) copyout(u)
  !$acc parallel
  !$acc loop
  do i = 1, 11
    flux(i) = i ! other
  end do
#ifdef FIXED
  !$acc end parallel
  !$acc parallel
#endif
  !$acc loop
  do i = 1, 10
    u(i) = flux(i + 1) - flux(i) ! missing-barrier: reads 'flux(2)'
  end do
  !$acc end parallel
  !$acc end data
end program
