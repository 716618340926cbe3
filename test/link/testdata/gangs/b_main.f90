! A gang routine of another file gets all the gangs.
! says: 'fill' is inlined
! says: loop 'i': gang (across threads)
program main
  use sweeps
  integer, parameter :: n = 5000
  real, allocatable :: a(:)
  allocate(a(n))
  !$acc parallel copyout(a)
  call fill(a)
  !$acc end parallel
  if (any(a /= [(real(i), i = 1, n)])) error stop 1
end program
