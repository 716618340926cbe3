! warnings: 2
! Arrays, derived types and arguments that each iteration defines before use give the serial program's results.
module columns
  implicit none
  type pair
    real(8) :: x, y(2)
  end type
  real(8) :: work(4)
contains
  pure subroutine split(i, high, low)
    integer, intent(in) :: i
    integer, intent(out) :: high, low
    high = i / 10
    low = mod(i, 10)
  end subroutine
  pure subroutine ramp(i, f)
    integer, intent(in) :: i
    real(8), intent(out) :: f(:, :)
    integer :: k, l
    do l = 1, size(f, 2)
      do k = 1, size(f, 1)
        f(k, l) = i + k * l
      end do
    end do
  end subroutine
  subroutine fill_work(i)
    !$acc routine seq
    integer, intent(in) :: i
    work = i
  end subroutine
  subroutine solve(a, c, nz)
    integer, intent(in) :: nz
    real(8) :: a(:, :), c(:)
    integer :: i, j, k
    !$acc kernels
    do j = 1, size(a, 2)
      do i = 1, size(a, 1)
        c(1) = i + j
        do k = 2, nz
          c(k) = c(k - 1) + 1
        end do
        a(i, j) = sum(c(1:nz))
      end do
    end do
    !$acc end kernels
  end subroutine
end module

program scratch
  use columns
  implicit none
  integer, parameter :: n = 10000
  real(8) :: a(n), f(3, 2), grid(200, 200), c(6), slots(3)
  real(8), allocatable :: t(:)
  type(pair) :: p
  integer :: i, j, k, high, low, used, list(5), nz, at(n)
  nz = 4 + command_argument_count()
  allocate(t(nz))

  a = 0
  !$acc kernels
  do concurrent (i = 1:n, mod(i, 3) == 0)
    call split(i, high, low)
    call ramp(i, f)
    p%x = high
    p%y = low
    t = f(3, 2)
    a(i) = 10 * p%x + p%y(2) + sum(t)
  end do
  !$acc end kernels
  if (any(a /= [(merge(5 * i + 24, 0, mod(i, 3) == 0), i = 1, n)])) stop 1
  deallocate(t)

  !$acc parallel loop
  do concurrent (i = 1:n)
    used = 0
    do k = 1, 5
      if (mod(i + k, 5) == 0) cycle
      used = used + 1
      list(used) = i
    end do
    a(i) = sum(list(1:used))
  end do
  if (any(a /= [(4 * i, i = 1, n)])) stop 2

  at = [(1 + mod(i, 3), i = 1, n)]
  !$acc kernels
  do concurrent (i = 1:n)
    slots(at(i)) = i
    a(i) = slots(at(i))
  end do
  !$acc end kernels
  if (any(a /= [(i, i = 1, n)])) stop 3

  !$acc parallel loop
  do i = 1, n
    call fill_work(i)
    a(i) = sum(work)
  end do
  if (any(a /= [(4 * i, i = 1, n)]) .or. any(work /= n)) stop 4

  c = -1
  call solve(grid, c, nz)
  if (any(grid /= reshape([((4 * (i + j) + 6, i = 1, 200), j = 1, 200)], shape(grid)))) stop 5
  if (any(c /= [400, 401, 402, 403, -1, -1])) stop 6

  !$acc parallel loop collapse(2)
  do j = 1, 200
    do i = 1, 199, 2
      c(1:nz) = i * j
      grid(i, j) = c(nz)
    end do
  end do
  if (grid(7, 9) /= 63 .or. any(c /= [39800, 39800, 39800, 39800, -1, -1])) stop 7
end
