! Shapes go by value, a component is a variable of its own, and an optional array may be absent.
subroutine relax(u, f, m, n)
  type :: mesh
    sequence
    real, allocatable :: weight(:)
  end type
  real :: u(0:n, n)
  real, optional :: f(:)
  type(mesh) :: m
  !$acc parallel loop copy(u(:, 2:))
  do j = 2, n
    u(0, j) = m%weight(j)**2
    if (present(f)) u(0, j) = f(j)
  end do
end subroutine
