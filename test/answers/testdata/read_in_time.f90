! Subscripts, bounds and selectors have the values that the language says, whatever changes them and under whichever name.
module read_in_time
  implicit none
  type tile
    real(8), allocatable :: u(:)
  end type
  type link
    real(8), pointer :: to(:)
  end type
  type counter
    integer :: left, done
  end type
contains
  subroutine spend(c)
    type(counter) :: c
    c%left = c%left - 1
    c%done = c%done + 1
  end subroutine

  subroutine fill_and_move(row, k)
    real(8) :: row(3)
    integer :: k
    row = 9
    k = 1
  end subroutine
end module

program p
  use read_in_time
  implicit none
  type(tile) :: tiles(3)
  type(link) :: now, next
  type(counter) :: c
  real(8), target :: a(4), b(4)
  real(8) :: s(3), grid(3, 3)
  integer, target :: k, order(4)
  integer, pointer :: to_k, same(:)
  integer :: i, j, trips
  do i = 1, 3
    allocate(tiles(i)%u(4), source=real(i, 8))
  end do
  !$acc enter data copyin(tiles)
  do i = 1, 3
    !$acc enter data copyin(tiles(i)%u)
  end do

  k = 1
  to_k => k
  j = 1
  !$acc serial copy(s, k, j)
  to_k = 2
  s(1) = tiles(k)%u(1)
  associate (also_j => j)
    also_j = 3
  end associate
  s(2) = tiles(j)%u(1)
  !$acc end serial
  if (any(s(1:2) /= [2, 3])) stop 1

  j = 1
  !$acc data copy(j)
  !$acc serial
  j = 2
  !$acc end serial
  !$acc serial copy(s)
  s(1) = tiles(j)%u(1)
  !$acc end serial
  !$acc end data
  if (s(1) /= 2) stop 2

  order = 1
  !$acc enter data copyin(order)
  !$acc kernels
  order = 3
  !$acc end kernels
  !$acc serial copy(s)
  s(1) = tiles(order(2))%u(1)
  !$acc end serial
  !$acc exit data delete(order)
  if (s(1) /= 3) stop 3

  j = 0
  !$acc serial copy(s)
  if (j > 0) s(1) = tiles(3 / j)%u(1)
  !$acc end serial

  a = 1
  b = 2
  now%to => a
  next%to => b
  !$acc data copyin(now, next, now%to, next%to)
  !$acc serial copy(s)
  now = next
  s(1) = now%to(1)
  !$acc end serial
  !$acc end data
  if (s(1) /= 2) stop 4

  c = counter(6, 0)
  grid = 0
  j = 1
  order = [2, 3, 4, 1]
  same => order
  !$acc serial copy(c, grid, order, trips)
  do i = 1, c%left
    call spend(c)
  end do
  associate (column => grid(:, j), corner => grid(j, j))
    j = 3
    column = 5
    corner = 7
  end associate
  order(same) = [10, 20, 30, 40]
  trips = 0
  do i = huge(i) - 10, huge(i), 2
    trips = trips + 1
  end do
  !$acc end serial
  if (c%done /= 6) stop 5
  if (any(grid(:, 1) /= [7, 5, 5]) .or. any(grid(:, 3) /= 0)) stop 6
  if (any(order /= [40, 10, 20, 30])) stop 7
  if (trips /= 6) stop 8

  grid = 0
  !$acc serial copy(grid, j)
  j = 2
  call fill_and_move(grid(j, :), j)
  !$acc end serial
  if (any(grid(2, :) /= 9) .or. any(grid(1, :) /= 0)) stop 9
end
