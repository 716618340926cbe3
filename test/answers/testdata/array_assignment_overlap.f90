! Array statements get a temporary where the two sides overlap under different types: through a pointer to a
! component, and an equivalence.
program p
  integer, parameter :: n = 64
  type point; real(8) :: x, y; end type
  type(point), target :: t(n)
  real(8), pointer :: back(:)
  real(8) :: r(2 * n)
  complex(8) :: z(n)
  equivalence (r, z)
  t%x = [(i, i = 1, n)]; r = [(i, i = 1, 2 * n)]
  back => t(n:1:-1)%x
  !$acc kernels
  forall (i = 1:n) t(i) = point(back(i), 0d0)
  z = cmplx(r(1:n), 0, 8)
  !$acc end kernels
  k = 0
  if (any(t%x /= [(n + 1 - i, i = 1, n)])) k = k + 1
  if (any(real(z) /= [(i, i = 1, n)])) k = k + 2
  call exit(k)
end
