! warnings: 1
! A routine that is handed one element may go on into the next column, so these iterations depend on each other.
program p
  integer, parameter :: n = 20000
  real(8) :: a(8, n), want(8, n)
  want = 1
  do j = 1, n - 1; call smooth(want(1, j)); end do
  do k = 1, 200
  a = 1
  !$acc kernels
  do j = 1, n - 1
    call smooth(a(1, j))
  end do
  !$acc end kernels
  if (any(a /= want)) stop 1
  end do
contains
  subroutine smooth(pair)
    real(8) :: pair(16)
    pair(9:16) = pair(1:8) + 1
  end subroutine
end
