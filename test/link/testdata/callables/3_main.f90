module curves
  use library
  implicit none
contains
  real function square(x)
    !$acc routine seq
    real, intent(in) :: x
    square = x * x
  end function

  real function negate(x) ! which needs no directive, since a region here names it
    real, intent(in) :: x
    negate = -x
  end function

  real function stretch(self, x)
    !$acc routine seq
    class(law), intent(in) :: self
    real, intent(in) :: x
    stretch = self%factor * x
  end function

  real function twice(f, x)
    procedure(curve) :: f
    real, intent(in) :: x
    twice = f(f(x))
  end function

  real function either(k, x)
    integer, intent(in) :: k
    real, intent(in) :: x
    procedure(curve), pointer :: f => null()
    f => square
    if (k > 1) f => negate
    either = f(x)
    if (associated(f, negate)) either = either - 100
  end function
end module

program main
  use curves
  implicit none
  interface
    real function halve(x)
      !$acc routine seq
      real, intent(in) :: x
    end function
  end interface
  procedure(curve), pointer :: f
  type(law) :: laws(2)
  real :: a(4), b(4), c(4), m(2, 3), step
  real, target :: t(10)
  real, pointer :: p(:)
  real, allocatable :: held(:, :), absent(:, :)
  integer, target :: count
  integer, pointer :: counter, nowhere
  integer :: i, k

  bias = 10
  step = 3
  !$acc update device(bias)
  !$acc parallel loop
  do i = 1, 4
    a(i) = total(square, i) + total(biased, 1, negate) + through_chosen(1.)
    b(i) = twice(square, real(i)) + twice(advance, 0.)
    c(i) = either(i, 3.)
  end do
  if (any(a /= [-11, -7, 2, 18]) .or. any(b /= [7, 22, 87, 262]) .or. any(c /= [9, -103, -103, -103])) stop 1

  chosen => halve
  f => advance
  !$acc parallel loop copyin(f)
  do i = 1, 4
    a(i) = through_chosen(real(2 * i)) + f(0.)
  end do
  if (any(a /= [4, 5, 6, 7])) stop 2
  call map(square, a)
  call map(biased, a)
  if (any(a /= [26, 35, 46, 59])) stop 3

  laws(1)%plain => square
  laws(2) = law(5, halve, stretch)
  !$acc parallel loop private(f)
  do i = 1, 2
    f => laws(i)%plain
    a(i) = laws(i)%plain(4.) + f(2.)
    if (associated(laws(i)%own)) a(i) = a(i) + laws(i)%own(2.)
    laws(i)%plain => negate
  end do
  if (any(a(:2) /= [20, 13]) .or. laws(2)%plain(1.) /= -1) stop 4

  t = 0
  p(5:) => t(2::2)
  allocate(held(-1:0, 2:3))
  held = 7
  held(-1, 3) = 8
  count = 0
  counter => count
  nowhere => null()
  k = 2
  !$acc serial copy(t, count, step)
  m = outer([1., 2.], [3., 4., 5.])
  call mark(p, absent, nowhere)
  call mark(p, held, counter)
  step = rules(k)%w(2) + rules(k - 1)%order
  !$acc end serial
  if (any(m(2, :) /= [6, 8, 10]) .or. t(2) /= 5 .or. t(10) /= 8 .or. count /= 1 .or. step /= 9.5) stop 5
contains
  real function advance(x)
    real, intent(in) :: x
    advance = x + step
  end function
end program
