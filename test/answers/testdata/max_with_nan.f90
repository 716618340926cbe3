! A run that has diverged does not look converged: a running max or min keeps a NaN, while maxval skips it.
program diverged
  use ieee_arithmetic
  implicit none
  integer, parameter :: n = 3001
  real(8) :: x(n), most, least, asked, in_order, skipping
  integer :: i, at
  do at = 1, n, 1500
    x = 1
    x(at) = ieee_value(1d0, ieee_quiet_nan)
    most = 0; least = 9; asked = 0; in_order = 0
    !$acc kernels
    do i = 1, n
      most = max(most, abs(x(i)), 2 * x(i))
      least = min(x(i), least)
    end do
    skipping = maxval(x)
    !$acc end kernels
    !$acc parallel loop reduction(max:asked)
    do i = 1, n
      asked = max(asked, x(i))
    end do
    !$acc serial copy(in_order)
    do i = 1, n
      in_order = max(in_order, x(i))
    end do
    !$acc end serial
    if (.not. all(ieee_is_nan([most, least, asked, in_order])) .or. skipping /= 1) stop 1
  end do
end
