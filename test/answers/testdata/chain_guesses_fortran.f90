! Regions that run as one see the host's variables as they were when each was reached.
program chain_guesses
  implicit none
  integer, parameter :: n = 48
  type tile
    real(8), allocatable :: u(:, :)
  end type
  type(tile) :: tiles(2)
  real(8) :: a(n, n), b(n, n), weight
  integer :: i, j, which, first

  do which = 1, 2
    allocate(tiles(which)%u(n, n), source=real(which, 8))
  end do
  a = 0
  b = 0

  ! One spelling stands for two arrays.
  which = 1
  !$acc parallel loop collapse(2)
  do j = 1, n
    do i = 1, n
      a(i, j) = tiles(which)%u(i, j)
    end do
  end do
  which = 2
  !$acc parallel loop collapse(2)
  do j = 1, n
    do i = 1, n
      a(i, j) = 10 * a(i, j) + tiles(which)%u(i, j)
    end do
  end do
  if (any(a /= 12)) error stop 'a component of another element'

  ! A value and a bound change on the way, and a loop of the host's comes last.
  weight = 2
  first = 1
  !$acc parallel loop collapse(2)
  do j = first, n
    do i = 1, n
      b(i, j) = weight
    end do
  end do
  weight = weight + 1
  first = 3
  do j = n, first, -1
    !$acc parallel loop
    do i = 1, n
      b(i, j - 1) = b(i, j) + weight
    end do
  end do
  if (j /= 2 .or. any(b(:, 1) /= 2) .or. any(b(:, 2) /= 2 + 3 * (n - 2))) error stop 'a loop of regions'

  call in_blocks(a)
  if (any(a /= 24)) error stop 'slabs'
contains
  subroutine in_blocks(x)
    real(8) :: x(n, n), t(n, n)
    integer :: start, block
    !$acc parallel loop
    do start = 0, n * n - 1, n
      block = start / n + 1
      call twice(x(:, block), t(:, block))
    end do
  end subroutine

  subroutine twice(x, t)
    !$acc routine seq
    real(8) :: x(n), t(n)
    t = x(n:1:-1)
    x = x + t
  end subroutine
end program
