! Intrinsics, conversions and strings whose meaning differs from the plain C of the same name.
module truth
  interface assignment(=)
    module procedure from_integer
  end interface
contains
  subroutine from_integer(l, i)
    logical, intent(out) :: l
    integer, intent(in) :: i
    l = i > 10
  end subroutine

  integer function count_of(words, word)
    character(*), parameter :: blank = ' '
    character(3) :: words(:), word
    count_of = count(words == word .and. words /= blank)
  end function
end module

program p
  use ieee_arithmetic
  use truth
  implicit none
  real, parameter :: one = max(real(z'7fc00000'), real(z'3f800000'), 0.)
  complex :: x(10), y(10), d
  real :: inf, nan, r(7), negative
  integer :: n(4), i, long(70000)
  logical :: large
  real, external :: nowhere
  character(3) :: words(4) = ['one', 'two', 'one', 'six']
  character(4) :: a, b
  character(9) :: joined, both
  joined(a, b) = a//b
  x = (0., 1.)
  y = (0., 2.)
  negative = -3
  inf = ieee_value(inf, ieee_positive_inf)
  nan = ieee_value(nan, ieee_quiet_nan)
  !$acc kernels
  d = dot_product(x, y)
  r = [one, real(dble(z'c000000000000000')), sign(1., modulo(negative, 3.)), aimag(cmplx(0, z'40000000')), &
       dim(nan, 1.), fraction(inf), spacing(inf)]
  n = [exponent(inf), selected_real_kind(99, 99999), transfer('aaaa', 1), count_of(words(::2), 'one')]
  large = kind(nowhere())
  both = joined('abcdef', 'ghij')
  long = [33, (i, i=2, 70000)]
  !$acc end kernels
  if (d /= (20., 0.)) stop 1
  if (any(r(:4) /= [1, -2, 1, 2]) .or. .not. all(ieee_is_nan(r(5:)))) stop 2
  if (any(n /= [huge(1), -3, int(z'61616161'), 2])) stop 3
  if (large) stop 4
  if (both /= 'abcdghij') stop 5
  if (long(1) /= 33 .or. long(70000) /= 70000) stop 6
end
