! Array syntax in a kernels region runs in parallel, and so do reductions such as maxval. -Minfo says how:
!
!     gangfc -O2 -Minfo examples/plate.f90 && ./a.out
!
! One edge of a square plate is held at 100 degrees, and the other three at 0.
program plate
  implicit none
  integer, parameter :: n = 9
  real(8) :: t(0:n + 1, 0:n + 1), next(n, n), change
  integer :: sweeps

  t = 0
  t(:, 0) = 100

  ! The arrays stay on the device for all the sweeps. Only the scalar comes back each time.
  !$acc data copy(t) create(next)
  do sweeps = 1, 10000
    !$acc kernels
    next = (t(0:n - 1, 1:n) + t(2:n + 1, 1:n) + t(1:n, 0:n - 1) + t(1:n, 2:n + 1)) / 4
    change = maxval(abs(next - t(1:n, 1:n)))
    t(1:n, 1:n) = next
    !$acc end kernels
    if (change < 1d-3) exit
  end do
  !$acc end data

  ! By symmetry, the exact answer is a quarter of 100.
  print '(a, f4.1, a, i0, a)', 'the centre is at ', t((n + 1) / 2, (n + 1) / 2), ' degrees after ', sweeps, ' sweeps'
end program
