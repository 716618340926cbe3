! flags: -Ktrap=fp
! Floating-point traps do not fire inside a vendor's compiler.
program traps
  implicit none
  real(8) :: a(1000)
  integer :: i
  a = 6
  !$acc parallel loop copy(a)
  do i = 1, 1000
    a(i) = a(i) / 3
  end do
  if (any(a /= 2)) stop 1
end program
