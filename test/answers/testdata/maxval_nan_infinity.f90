! The reducing intrinsics give for NaNs, infinities, no elements and extreme sizes what they give on the host.
program p
  use ieee_arithmetic
  implicit none
  real(8) :: a(50, 2), nan, inf
  logical :: some(50, 2)
  integer :: i
  nan = ieee_value(1d0, ieee_quiet_nan)
  inf = ieee_value(1d0, ieee_positive_inf)
  some = .false.
  some(2:50:3, 1) = .true.
  a = nan
  call compare(1)
  a(17, 1) = -inf
  call compare(2)
  a(17, 1) = inf
  call compare(3)
  a(3, 1) = 5
  a(40, 2) = -2
  call compare(4)
  a = -inf
  call compare(5)
  do i = -320, 300, 20
    a = 3 * 10d0**(i/2) * 10d0**(i/2)
    a(2, :) = a(1, 1) * 4 / 3
    a(9, 2) = a(1, 1) / 1d10
    call lengths(a(1, 1) / 3, real(10d0**(i/9)))
  end do
  a = 1
  a(2, 1) = nan
  !$acc kernels
  a(1, 2) = norm2(a(:, 1))
  a(2, 2) = norm2(a(1:3, 1))
  !$acc end kernels
  if (.not. all(ieee_is_nan(a(1:2, 2)))) stop 8
  !$acc kernels
  if (maxval([nan, nan]) < 0) stop 9
  if (maxval(a(:, 1)) > 0) a = 0
  !$acc end kernels
  if (any(a /= 0)) stop 10
contains
  subroutine compare(code)
    integer :: code, none
    real(8) :: got(19), want(19)
    none = code - 9
    want = [maxval(a), minval(a), maxval(a, some), minval(a, some), maxval(a, 1), minval(a, 1, some), maxval(a(2:4, 1)), &
            minval(a(16:18, 1)), maxval(a(:none, 1)), minval(a(:none, :), 1), real([maxloc(a), minloc(a, some), maxloc(a, 1)], 8)]
    !$acc kernels
    got = [maxval(a), minval(a), maxval(a, some), minval(a, some), maxval(a, 1), minval(a, 1, some), maxval(a(2:4, 1)), &
           minval(a(16:18, 1)), maxval(a(:none, 1)), minval(a(:none, :), 1), real([maxloc(a), minloc(a, some), maxloc(a, 1)], 8)]
    !$acc end kernels
    if (.not. all(got == want .or. ieee_is_nan(got) .and. ieee_is_nan(want))) stop code
  end subroutine

  subroutine lengths(unit, single)
    real(8) :: unit, got(4)
    real :: single, b(20), short, long
    b = 2 * single
    !$acc kernels
    got = [norm2(a(1:2, 1)), norm2(a), norm2(a, 1)]
    short = norm2(b(:4))
    long = norm2(b(:16))
    !$acc end kernels
    if (.not. all(abs(got / unit / sqrt([25d0, 905d0, 457d0, 448d0]) - 1) < merge(1d-14, 1d-3, unit > 1d-290))) stop 6
    if (.not. all(abs([short / 4, long / 8] / single - 1) < 1e-6)) stop 7
  end subroutine
end
