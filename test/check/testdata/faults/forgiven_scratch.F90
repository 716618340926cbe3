! All iterations share one small array.
! fix: private(flux)
program fault
  implicit none
  real :: flux(2), q(10)
  integer :: i
#ifndef FIXED
  !$acc parallel loop copyout(q)
#else
  !$acc parallel loop copyout(q) private(flux)
#endif
  do i = 1, 10 ! forgiven: needs the clause 'private(flux)'
    flux = i
    q(i) = flux(1) * flux(2)
  end do
end program
