! The host does not look tiles(k)%u up ahead of a region in which a subroutine or a function changes k.
module mesh
  type tile; real(8), allocatable :: u(:); end type
  integer :: current = 1
contains
  subroutine next(); current = current + 1; end subroutine
  integer function step(k); k = k + 1; step = k; end function
end module
program p
  use mesh
  type(tile) :: tiles(3)
  real(8) :: s(2)
  do k = 1, 3; allocate(tiles(k)%u(4)); tiles(k)%u = k; end do
  !$acc enter data copyin(tiles)
  do k = 1, 3
    !$acc enter data copyin(tiles(k)%u)
  end do
  j = 1
  !$acc serial copy(s, current)
  call next()
  s(1) = tiles(current)%u(1)
  k = step(j)
  s(2) = tiles(j)%u(1)
  !$acc end serial
  print *, s
  if (any(s /= 2)) stop 1
end
