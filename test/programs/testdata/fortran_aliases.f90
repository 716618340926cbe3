! Data under two names: pointers, associations, components and arguments. Then what outlives a loop or a region.
include 'check.inc'

module alias_routines
  implicit none
  type :: cell
    integer, allocatable :: v(:)
  end type
  type :: tally
    integer :: count = 7
    integer, pointer :: next => null()
  contains
    procedure, pass(t) :: plus => added
    procedure, non_overridable :: grow
  end type
contains
  pure function doubled(x, extra) result(y)
    !$acc routine seq
    integer, intent(in) :: x(0:), extra
    integer :: y(ubound(x, 1) + 1 + extra)
    y = 1
    y(:size(x)) = 2 * x
  end function

  integer function added(k, t)
    !$acc routine seq
    class(tally), intent(in) :: t
    integer, intent(in) :: k
    added = t%count + k
  end function

  subroutine grow(t)
    !$acc routine seq
    class(tally), intent(inout) :: t
    t%count = 2 * t%count
  end subroutine

  integer function nested(k)
    !$acc routine seq
    integer :: k, steps
    steps = 0
    call twice()
    nested = next(10)
    nested = nested + steps
  contains
    subroutine twice()
      !$acc routine seq
      k = next(k)
      k = next(k)
    end subroutine
    integer function next(x)
      integer, intent(in) :: x
      steps = steps + 1
      next = x
      if (x > 5) return
      next = x + steps
    end function
  end function

  integer function first_of(x)
    !$acc routine seq
    integer, allocatable, intent(in) :: x(:)
    first_of = -1
    if (allocated(x)) first_of = 100 * lbound(x, 1) + x(lbound(x, 1))
  end function

  subroutine renew(t)
    !$acc routine seq
    type(tally), intent(out) :: t
  end subroutine

  integer function bumped(k, x)
    !$acc routine seq
    integer, value, optional :: k
    integer, contiguous, optional :: x(:)
    bumped = merge(100, 0, present(x))
    if (.not. present(k)) return
    k = k + 1
    bumped = bumped + k
  end function

  integer function relayed(k, x)
    !$acc routine seq
    integer, optional :: k, x(:)
    relayed = bumped(k, x)
  end function

  integer function running(step)
    !$acc routine seq
    integer, intent(in) :: step
    integer, save :: total
    if (step == 0) total = 0
    total = total + step
    running = total
  end function

  integer function diagonal(m)
    !$acc routine seq
    integer, target :: m(9)
    integer, pointer :: square(:, :), rest(:)
    square(0:2, 1:3) => m
    rest => m(::4)
    rest => rest(2:)
    diagonal = square(0, 1) + sum(rest) + merge(1000, 0, associated(rest, m(5::4))) + merge(1, 0, associated(rest, m(5:6)))
    rest => null()
    if (associated(rest)) diagonal = 0
  end function
end module

program aliases
  use checks
  use alias_routines
  implicit none
  integer, parameter :: n = 40
  real(8), parameter :: roots(2) = sqrt([4d0, 9d0])
  integer, target :: grid(n, n), nine(9)
  integer, pointer :: column(:)
  integer, allocatable :: held(:), none(:)
  integer :: a(n), got(13), i, j, k, step, old, new, seen, sized, plus_seen
  real(8) :: x(3)
  type(cell) :: cells(2)
  character(3) :: words(3)
  integer :: order(6)
  type(tally) :: t
  plus_seen(i) = i + seen

  a = [(i, i = 1, n)]
  associate (b => a)
    !$acc serial
    a(2:) = b(:n - 1)
    !$acc end serial
  end associate
  call check('an associate name', all(a == [1, (i, i = 1, n - 1)]))

  cells(1)%v = [(i, i = 1, n)]
  old = opaque(1)
  new = opaque(1)
  k = opaque(-100000000)
  !$acc kernels
  cells(new)%v(2:) = cells(old)%v(:n - 1)
  if (k > 0) cells(k)%v(1) = 0
  !$acc end kernels
  call check('one component by two subscripts', all(cells(1)%v == a))

  grid = 0
  step = opaque(3)
  !$acc parallel loop collapse(2)
  do j = 1, n, step
    do i = n, 1, -step
      grid(i, j) = i + j
    end do
  end do
  call check('collapsed steps', count(grid > 0) == 14 * 14 .and. grid(37, 4) == 41)

  !$acc parallel loop private(column)
  do j = 1, n
    column => grid(:, j)
    if (mod(j, 2) == 0) column(0:) => grid(2:, j)
    do i = 1, j, step
      column(1) = -i
    end do
    a(j) = i
  end do
  call check('a private pointer', grid(1, 7) == -7 .and. grid(3, 8) == -7)
  call check('the index after a step', all(a == [((j + 2) / step * step + 1, j = 1, n)]))

  nine = [(i, i = 1, 9)]
  allocate (held(3:4), source=8)
  a(1:4) = [3, 0, 0, 0]
  x = [1d0, 0d0, 2d0]
  words = ['abc', 'def', 'ghi']
  order = [3, 1, 2, 6, 5, 4]
  !$acc serial private(t)
  got(1) = sum(doubled(nine(2:step + 1), step))
  got(2:3) = [first_of(held), first_of(none)]
  t%count = 0
  call renew(t)
  got(4) = t%count + merge(1, 0, associated(t%next))
  call t%grow()
  got(11) = t%plus(3)
  got(12) = 1
  got(13) = nested(got(12))
  got(5) = 5
  got(6) = relayed(got(5))
  got(7) = running(0)
  got(7) = running(4)
  got(7) = running(5)
  got(8) = diagonal(nine)
  words = words(2)(2:3)
  order(order(1:3)) = order(4:6)
  forall (i = 1:a(1))
    a(i) = 1
    nine(i) = 0
  end forall
  got(9) = sum(nine(:4))
  got(10) = int(roots(step - 1))
  x = [spacing(x(1)), spacing(x(2)), nearest(x(3), -1.0)]
  !$acc end serial
  call check('a result of the shape of an argument', got(1) == 21)
  call check('allocatable arguments', all(got(2:3) == [308, -1]))
  call check('intent(out) gives default values', got(4) == 7)
  call check('optional arguments, handed on', all(got(5:6) == [5, 6]))
  call check('a saved variable', got(7) == 9)
  call check('type-bound procedures', got(11) == 17)
  call check('the internal procedures of a routine', all(got(12:13) == [4, 13]))
  call check('a substring of the target', all(words == 'ef'))
  call check('subscripts that the target holds', all(order == [5, 4, 6, 6, 5, 4]))
  call check('local pointers', got(8) == 1015)
  call check('the bounds of forall', got(9) == 4)
  call check('a table that takes code', got(10) == 3)
  call check('spacing and nearest', all(same(x, [epsilon(1d0), tiny(1d0), 2 - epsilon(1d0)])))

  seen = 0
  sized = 0
  !$acc kernels
  do i = 1, n
    seen = i
    sized = 2 * i
    a(i) = seen + sized
  end do
  !$acc end kernels
  block
    integer :: room(sized)
    call check('read by a declaration', size(room) == 2 * n)
  end block
  call check('read by a statement function', plus_seen(1) == n + 1)
  call finish()
end program
