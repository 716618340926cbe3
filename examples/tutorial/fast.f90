! fast.c in Fortran. docs/tutorial.md tells the story.
program jacobi
  implicit none
  integer, parameter :: n = 256, sweeps = 100
  real(8) :: grid(n, n) = 0, next(2:n - 1, 2:n - 1), change
  integer :: sweep

  grid(:, 1) = 100
  !$acc data copy(grid) create(next)
  do sweep = 1, sweeps
    !$acc kernels
    next = (grid(2:n - 1, :n - 2) + grid(2:n - 1, 3:) + grid(:n - 2, 2:n - 1) + grid(3:, 2:n - 1)) / 4
    change = maxval(abs(next - grid(2:n - 1, 2:n - 1)))
    grid(2:n - 1, 2:n - 1) = next
    !$acc end kernels
  end do
  !$acc end data
  print '(f6.3, a, f5.3)', grid(n / 2 + 1, 5), ' degrees, last change ', change
end program
