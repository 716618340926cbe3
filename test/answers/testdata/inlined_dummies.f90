! warnings: 1
! Dummies are apart from each other only within one call, and a routine may go on past the column that it is handed.
module routines
  implicit none
  integer :: length
contains
  subroutine add(to, from)
    integer :: to(:), from(:)
    to = to + from
  end subroutine

  subroutine accumulate(x, n)
    integer :: n, x(n), k
    do k = 2, n
      x(k) = x(k - 1) + 1
    end do
  end subroutine

  subroutine hand_on(x)
    integer :: x(*)
    call accumulate(x, length)
  end subroutine

  subroutine scatter(x, at, n)
    integer :: n, x(n, 2), at(n), k
    do k = 1, n
      x(at(k), 2) = x(at(k), 1) + k
    end do
  end subroutine

  subroutine shift(to, from, n)
    integer, target :: to(:), from(:)
    integer :: n, k
    do k = 1, n
      to(k) = from(k) + 1
    end do
  end subroutine
end module

program p
  use routines
  implicit none
  integer, parameter :: n = 40, m = 3000
  integer, target :: a(n, m), b(n, 2, m)
  integer :: at(n), j, k

  a = 1
  !$acc kernels
  do j = 2, m
    call add(a(:, j), a(:, j - 1))
  end do
  !$acc end kernels
  if (any(a(:, m) /= m)) stop 1

  a = 0
  length = n + 1
  !$acc kernels
  do j = 1, m - 1
    call hand_on(a(1, j))
  end do
  !$acc end kernels
  if (a(1, m) /= n * (m - 1)) stop 2

  at = [(n + 1 - k, k = 1, n)]
  b = 5
  !$acc kernels
  do j = 1, m
    call scatter(b(:, :, j), at, n)
  end do
  !$acc end kernels
  if (any(b(1, 2, :) /= 5 + n) .or. any(b(:, 1, :) /= 5)) stop 3

  a = 0
  !$acc parallel loop
  do j = 1, m
    call shift(a(2:, j), a(:, j), n - 1)
  end do
  if (any(a(n, :) /= n - 1)) stop 4
end
