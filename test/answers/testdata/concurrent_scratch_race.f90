! In do concurrent, an array that each iteration defines before use needs no locality clause.
program p
  integer, parameter :: n = 400000
  real(8), allocatable :: a(:)
  real(8) :: f(3)
  allocate(a(n))
  !$acc kernels
  do concurrent (i = 1:n)
    call flux(i, f)
    a(i) = f(1) + f(3)
  end do
  !$acc end kernels
  print *, count(a /= [(200d0 * i, i = 1, n)])
  if (any(a /= [(200d0 * i, i = 1, n)])) stop 1
contains
  pure subroutine flux(k, f)
    integer, intent(in) :: k
    real(8), intent(out) :: f(3)
    integer :: m
    f = 0
    do m = 0, 299
      f(1 + mod(m, 3)) = f(1 + mod(m, 3)) + k
    end do
  end subroutine
end
