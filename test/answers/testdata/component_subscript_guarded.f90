! The host does not evaluate the subscript of a component if that subscript's own array is not allocated.
program p
  type tile; real(8), allocatable :: u(:); end type
  type(tile) :: t(2)
  integer, allocatable :: owner(:)
  real(8) :: a(100)
  a = 1
  !$acc parallel loop
  do i = 1, 100
    if (allocated(owner)) a(i) = t(owner(1))%u(i)
  end do
  if (any(a /= 1)) stop 1
end
