! Intrinsic procedures. Each routine also runs on the host, for the right answers.
include 'check.inc'

module probes
  implicit none
contains
  subroutine integers(i, r)
    !$acc routine seq
    integer, intent(in) :: i
    real(8), intent(out) :: r(20)
    real(8) :: x
    integer :: bits
    x = i / 4d0
    r(1) = mod(i, 7) + 100 * mod(i, -7)
    r(2) = modulo(i, 7) + 100 * modulo(i, -7)
    r(3) = sign(5, i) + abs(i) + dim(i, 3)
    r(4) = max(i, 2, -i) + min(i, 4, 2 * i, 9)
    r(5) = nint(x) + 100 * int(x)
    r(6) = floor(x) + 100 * ceiling(x)
    r(7) = anint(x) + 100 * aint(x)
    r(8) = mod(x, 1.5d0) + 100 * modulo(x, -1.5d0)
    r(9) = sign(2d0, x) + dim(x, 1d0)
    r(10) = iand(i, 12) + ior(i, 3) + ieor(i, 21) + not(i)
    r(11) = ishft(i, -28) + ishft(iand(i, 255), 3)
    r(12) = shifta(i, 2) + shiftr(i, 30) + shiftl(1, modulo(i, 20))
    r(13) = ishftc(i, 5)
    r(14) = ibits(i, 2, 4) + ibset(i, 9) + ibclr(i, 1) + merge(1, 0, btest(i, 2))
    r(15) = popcnt(i) + 100 * leadz(i) + 10000 * trailz(i) + poppar(i)
    r(16) = transfer(real(x), 1)
    r(17) = real(nint(x * 1d10, kind=8), 8)
    r(18) = exponent(x) + fraction(x) + scale(x, 3)
    bits = 0
    call mvbits(i, 1, 3, bits, 4)
    r(19) = bits
    r(20) = iabs(i) + max0(i, 1) + dabs(x) + dmax1(x, 1d0) + float(i) + idint(x) + sngl(x)
  end subroutine

  subroutine maths(i, r)
    !$acc routine seq
    use ieee_arithmetic, only: ieee_is_nan, ieee_is_finite
    integer, intent(in) :: i
    real(8), intent(out) :: r(10)
    real(8) :: x, y
    x = i / 32d0
    y = x + 2
    r(1) = sqrt(y) + dsqrt(y + 1)
    r(2) = exp(x) + log(y) + log10(y)
    r(3) = sin(x) + 2 * cos(x) + tan(x)
    r(4) = asin(x) + 2 * acos(x) + atan(x) + atan2(x, -y)
    r(5) = sinh(x) + cosh(x) + tanh(x)
    r(6) = asinh(x) + acosh(y) + atanh(x)
    r(7) = erf(x) + 2 * erfc(x) + gamma(y) + log_gamma(y)
    r(8) = hypot(x, y) + y**x + y**(-2) + x**7
    r(9) = nint(100 * sqrt(real(i * i)))
    r(10) = merge(1, 0, ieee_is_nan(sqrt(x))) + merge(2, 0, ieee_is_finite(1 / x))
  end subroutine

  subroutine arrays(i, r)
    !$acc routine seq
    integer, intent(in) :: i
    real(8), intent(out) :: r(18)
    integer :: v(-1:4), g(2, 0:2), p(2, 2), at(2), j
    v = [(modulo(i * j, 7) - 3, j = 1, 6)]
    g = reshape(v, [2, 3])
    r(1) = sum(v) + 100 * product(v(1:3))
    r(2) = maxval(v) + 10 * minval(v, mask=v > -3)
    r(3) = maxval(v(2:1))
    r(4) = count(v > 0) + merge(10, 0, any(v == 2)) + merge(100, 0, all(v < 3))
    r(5) = maxloc(v, 1) + 10 * minloc(v, dim=1) + 100 * maxloc(v, 1, mask=v > 5)
    at = minloc(g)
    r(6) = at(1) + 10 * at(2)
    r(7) = findloc(v, 1, 1)
    r(8) = dot_product(v(:1), v(2:))
    r(9) = size(g) + 10 * size(g, 2) + 100 * size(v(::4))
    r(10) = lbound(v, 1) + 10 * ubound(g, 2) + 100 * lbound(v(0:), 1)
    r(11) = sum(shape(g) * ubound(g) + lbound(g))
    p = matmul(g, transpose(g))
    r(12) = p(1, 2) + 100 * p(2, 2)
    r(13) = sum(maxval(g, dim=1) * [1, 10, 100])
    r(14) = iall(v + 8) + 16 * iany(v + 8) + 256 * iparity(v + 8)
    r(15) = norm2(real(v, 8))
    r(16) = dot_product(cshift(v, i), [1, 2, 4, 8, 16, 32])
    r(17) = sum(spread(at, 2, 3) * g)
    r(18) = sum(merge(v, -2 * v, v > 0))
  end subroutine
end module

program intrinsics
  use checks
  use probes
  implicit none
  integer, parameter :: n = 30
  real(8) :: got(20, -n:n), want(20, -n:n)
  integer :: i

  !$acc parallel loop copyout(got)
  do i = -n, n
    call integers(i, got(:, i))
  end do
  do i = -n, n
    call integers(i, want(:, i))
  end do
  call check_rows('integers', got, want, 0d0)

  !$acc parallel loop
  do i = -n, n
    call maths(i, got(:10, i))
  end do
  do i = -n, n
    call maths(i, want(:10, i))
  end do
  call check_rows('maths', got(:10, :), want(:10, :), 1d-13)

  !$acc parallel loop
  do i = -n, n
    call arrays(i, got(:18, i))
  end do
  do i = -n, n
    call arrays(i, want(:18, i))
  end do
  call check_rows('arrays', got(:18, :), want(:18, :), 1d-14)
  call finish()
end program
