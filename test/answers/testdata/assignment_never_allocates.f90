! An assignment in a region allocates its left side, as it does anywhere else.
module m
  implicit none
  type grid
    integer :: n = 0
    logical :: wanted = .true.
    real(8), allocatable :: u(:), v(:,:)
  end type
  real(8), allocatable :: declared(:)
  !$acc declare create(declared)
contains
  real(8) function last(g)
    !$acc routine seq
    type(grid) :: g
    last = g%u(ubound(g%u, 1))
  end function

  subroutine choose(b, a, which)
    real(8), allocatable :: b(:)
    real(8) :: a(:)
    integer :: which
    !$acc serial
    if (which == 1) then
      b = a(1:2)
    else if (which == 2) then
      b = a(:which+1)
    end if
    select case (which)
    case (3:4)
      b = [a(1), a]
    end select
    !$acc end serial
  end subroutine
end module

program reshape_left
  use m
  implicit none
  real(8), allocatable :: a(:), b(:), c(:), square(:,:), column(:), s
  real(8) :: sums(3), x
  type(grid) :: g, copy
  integer :: j
  allocate(a(0:999), b(10))
  a = 1
  !$acc kernels
  b = 2 * a
  c = a
  square = spread(b(1:4), 2, 3)
  s = sum(square)
  !$acc end kernels
  if (size(b) /= 1000 .or. lbound(b, 1) /= 1 .or. any(b /= 2)) error stop 1
  if (lbound(c, 1) /= 0 .or. ubound(c, 1) /= 999) error stop 2
  if (any(shape(square) /= [4, 3]) .or. s /= 24) error stop 3

  call choose(b, a, 0)
  if (size(b) /= 1000) error stop 4
  do j = 1, 2
    call choose(b, a, j)
    if (size(b) /= j + 1) error stop 5
  end do
  call choose(b, a(1:4), 3)
  if (size(b) /= 5) error stop 6

  ! Device copies follow, with their counts and attachments.
  allocate(g%u(2))
  g%n = 7
  !$acc data copy(b, g) copy(g%u)
  !$acc kernels default(present) copyin(a) async(1)
  b = 3 * a(1:20)
  if (g%wanted) g%u = 4 * a(1:g%n)
  declared = 5 * a(1:30)
  !$acc end kernels
  !$acc kernels async(1)
  g%v = transpose(square)
  !$acc end kernels
  !$acc wait
  !$acc serial copyout(x)
  x = last(g) + sum(declared)
  !$acc end serial
  !$acc end data
  if (size(b) /= 20 .or. any(b /= 3)) error stop 7
  if (size(g%u) /= 7 .or. any(g%u /= 4) .or. x /= 154) error stop 8
  if (any(shape(g%v) /= [3, 4]) .or. any(g%v /= 2)) error stop 9

  allocate(copy%u(1))
  !$acc kernels
  copy%u = g%u
  !$acc end kernels
  if (size(copy%u) /= 7 .or. any(copy%u /= 4)) error stop 11

  !$acc parallel loop private(column)
  do j = 1, 3
    column = j * square(:, j)
    sums(j) = sum(column)
  end do
  if (any(sums /= [8, 16, 24]) .or. allocated(column)) error stop 10
end
