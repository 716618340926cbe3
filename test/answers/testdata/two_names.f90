! One storage under two names: target dummies, associate names, common blocks, equivalence and components.
module two_names
  implicit none
  integer, parameter :: n = 3000
  type cell
    real(8), allocatable :: u(:)
    real(8), pointer :: p(:) => null(), q(:) => null()
    real(8) :: fixed(8)
  end type
  real(8), target :: level, field(n)
  real(8), pointer :: ahead(:), behind(:)
contains
  subroutine scalars(x, y, out)
    real(8), target :: x, y
    real(8) :: out(2)
    !$acc kernels
    x = 3
    out(1) = y
    level = 4
    out(2) = x
    !$acc end kernels
  end subroutine

  subroutine add_twice(x, y)
    real(8), target :: x, y
    x = x + y
    x = x + y
  end subroutine

  subroutine shift(a)
    real(8), target :: a(:)
    !$acc kernels
    a(2:) = field(:n - 1)
    !$acc end kernels
  end subroutine

  subroutine reverse()
    !$acc routine seq
    ahead = behind
  end subroutine

  subroutine reverse_components(c)
    !$acc routine seq
    type(cell) :: c
    c%p = c%q
  end subroutine

  elemental real(8) function mirrored(c, i)
    type(cell), intent(in) :: c
    integer, intent(in) :: i
    mirrored = c%u(n + 1 - i)
  end function
end module

subroutine shift_common()
  !$acc routine seq
  real(8) :: whole(16)
  common /pool/ whole
  whole(9:16) = whole(1:8) + 1
end subroutine

program p
  use two_names
  implicit none
  type(cell) :: c(2)
  real(8) :: out(2), a(n), s, low(8), high(8), first, both(4)
  real :: single(4)
  integer :: i, old, new, order(n), bits(4), got(4)
  common /pool/ low, high
  equivalence (first, both(1)), (single, bits)
  !$acc routine(shift_common) seq
  order = [(i, i = 1, n)]

  call scalars(level, level, out)
  if (any(out /= [3, 4])) stop 1

  !$acc kernels
  level = 1
  call add_twice(level, level)
  !$acc end kernels
  if (level /= 4) stop 12

  field = order
  call shift(field)
  if (any(field(2:) /= order(:n - 1))) stop 2

  a = order + 1
  associate (pivot => a(1))
    !$acc kernels
    a = a / pivot
    !$acc end kernels
  end associate
  if (a(n) /= (n + 1) / 2d0) stop 3

  s = 1
  associate (t => s)
    !$acc kernels
    s = 2
    out(1) = t
    t = 5
    out(2) = s
    !$acc end kernels
  end associate
  if (any(out /= [2, 5]) .or. s /= 5) stop 4

  field = order
  ahead => field
  behind => field(n:1:-1)
  !$acc serial copy(field)
  call reverse()
  !$acc end serial
  if (any(field /= order(n:1:-1))) stop 5

  c(1)%p => field
  c(1)%q => field(n:1:-1)
  allocate(c(1)%u(n), c(2)%u(n))
  c(1)%u = order
  !$acc enter data copyin(c)
  !$acc enter data copyin(c(1)%p, c(1)%q, c(1)%u)
  !$acc serial
  call reverse_components(c(1))
  c(1)%u = mirrored(c(1), order)
  !$acc end serial
  !$acc exit data copyout(c(1)%p, c(1)%q, c(1)%u)
  !$acc exit data delete(c)
  if (any(field /= order)) stop 6
  if (any(c(1)%u /= order(n:1:-1))) stop 7

  old = 1 + command_argument_count()
  new = old
  !$acc kernels
  do i = 2, n
    c(new)%u(i) = c(old)%u(i - 1)
  end do
  !$acc end kernels
  if (any(c(1)%u /= n)) stop 8

  !$acc kernels
  low = 1
  call shift_common()
  out(1) = high(8)
  !$acc end kernels
  if (out(1) /= 2) stop 9

  both = [2, 4, 6, 8]
  !$acc kernels
  both = both / first
  do i = 1, 4
    bits(i) = 0
    single(i) = 1
    got(i) = bits(i)
  end do
  !$acc end kernels
  if (both(4) /= 4) stop 10
  if (any(got /= transfer(1.0, 1))) stop 11

  ! An equivalenced scalar is firstprivate like any other.
  !$acc enter data create(first)
  !$acc parallel loop
  do i = 1, n
    a(i) = first
  end do
  !$acc exit data delete(first)
  if (any(a /= 1)) stop 13
end
