! The rarer numeric, bit and array intrinsics, and nested implied do, give on a device what gfortran gives on the host.
module samples
  use ieee_arithmetic
  implicit none
  integer, parameter :: most = 400
  type results
    integer :: count = 0
    real(8) :: values(most)
  end type
contains
  subroutine put(r, values)
    type(results) :: r
    real(8), intent(in) :: values(:)
    r%values(r%count + 1:r%count + size(values)) = values
    r%count = r%count + size(values)
  end subroutine

  subroutine of_bits(r, i, j, k)
    type(results) :: r
    integer :: i, j, k
    integer(8) :: long
    long = dshiftl(int(i, 8), int(j, 8), 2 * k)
    call put(r, [real(8) :: dshiftl(i, j, k), dshiftr(i, j, k), merge_bits(i, j, z'ff0f'), maskl(k), maskr(k)])
    call put(r, [real(8) :: shiftr(long, 32), ibits(long, 0, 32), popcnt(maskl(2 * k, 8)), maskr(k / 4, 1)])
    call put(r, merge(1d0, 0d0, [bge(i, j), bgt(i, j), ble(i, int(j, 8)), blt(int(k, 1), i), parity([i, j, k] > 0)]))
    call put(r, [real(8) :: iall([i, j]), iany([i, j]), iparity([i, j, k]), amax0(j, k), min1(2.5, real(k)), int2(k)])
  end subroutine

  subroutine of_reals(r, x)
    type(results) :: r
    real(8) :: x
    call put(r, [erfc_scaled(x), rrspacing(x), set_exponent(x, 3), cotan(1 + x / 1d3), aimag(complex(1, x))])
    call put(r, [sind(x), cosd(x), tand(x / 7), asind(x / 1d3), acosd(x / 1d3), atand(x), atan2d(x, -2d0)])
    call put(r, [ieee_copy_sign(2d0, x), ieee_logb(x), ieee_rem(x, 0.7d0), ieee_rint(x), ieee_scalb(x, -3)])
    call put(r, [ieee_next_after(x, 1d9) - x, 1 + 1d-7 * erfc_scaled(real(abs(x)))])
    ! These are compared to the size of their oscillation, and so have 1 added.
    call put(r, 1 + [bessel_j0(x), bessel_j1(x), bessel_jn(3, x), bessel_y0(abs(x)), bessel_y1(abs(x))])
    call put(r, 1 + [bessel_jn(2, 5, x), bessel_yn(x=abs(x), n=4), 1d-7 * bessel_j0(real(x))])
    call put(r, [bessel_jn(40, x / 20), bessel_yn(40, abs(x) / 20), bessel_y1(abs(x) * 1d-12), bessel_j1(x * 1d-12)])
  end subroutine

  subroutine of_classes(r, class)
    type(results) :: r
    type(ieee_class_type) :: class
    real(8) :: x
    x = ieee_value(x, class)
    call put(r, merge(1d0, 0d0, [ieee_is_negative(x), ieee_is_normal(x), ieee_unordered(x, 1.0), x > 0, x < -1d300]))
    call put(r, merge(1d0, 0d0, [ieee_class(x) == class, ieee_class(-x) /= class, xor(x > 0, .true.)]))
  end subroutine

  subroutine of_arrays(r, a, d, n)
    type(results) :: r
    integer :: a(3, 4), d, n, i, j
    complex(8) :: z(2)
    call put(r, real(pack(a, a > 4), 8))
    call put(r, real(pack(a(:, 2), a(:, 2) > 4, [(-i, i = 1, n + 3)]), 8))
    call put(r, real([unpack(a(1, :), reshape([(mod(i, 3) == 0, i = 1, 12)], [3, 4]), -a)], 8))
    call put(r, real([sum(a, d), maxval(a, d, a < 9), count(a > 3, d), minloc(a, d, back=.true.)], 8))
    call put(r, real([cshift(a, n, d), eoshift(a, -1, 7, d), spread(a(:, 1), d, n)], 8))
    call put(r, real([reshape(a, [4, 3], order=[2, 1]), reshape(a(:, 1), [2, 4], [-1, -2], [d, 3 - d])], 8))
    call put(r, real([((i * j, i = 1, n), j = 1, 3), ((i + j, -j, i = j, n), j = 1, n), (a(:i, i), i = 1, n)], 8))
    call put(r, [real(8) :: ((a(i, j), 0.5, i = 1, 3), j = 1, 4)])
    z = transfer(real(a(1, :), 8), z)
    call put(r, transfer(z * z, [0d0]))
    call put(r, real([transfer(transfer(a(:, :2), 1_8, n), a), transfer(a(2, :), i), transfer(real(a(1, 1)), a)], 8))
    call put(r, [aimag(dot_product(z, z(2:1:-1))), merge(1d0, 0d0, is_contiguous(a(:n, :)))])
  end subroutine

  subroutine sample(r, k)
    type(results) :: r
    integer :: k, i
    integer, parameter :: shifts(8) = [0, 1, 5, 16, 17, 31, 32, 9]
    real(8), parameter :: reals(8) = [0.3d0, -1.25d0, 2.5d0, 11d0, 24.9d0, 30d0, 180d0, 630.5d0]
    call of_bits(r, 123456789 * (k - 4), -98765 * k + 300000, shifts(k))
    call of_reals(r, reals(k))
    call of_arrays(r, reshape([(mod(i * (k + 2), 11), i = 1, 12)], [3, 4]), 1 + mod(k, 2), mod(k, 4))
    if (k == 1) call of_classes(r, ieee_quiet_nan)
    if (k == 2) call of_classes(r, ieee_negative_inf)
    if (k == 3) call of_classes(r, ieee_negative_zero)
    if (k == 4) call of_classes(r, ieee_positive_normal)
    if (k == 5) call of_classes(r, ieee_negative_denormal)
  end subroutine
end module

program p
  use samples
  implicit none
  type(results) :: got(8), want(8)
  integer :: k, i
  !$acc parallel loop copy(got)
  do k = 1, 8
    call sample(got(k), k)
  end do
  do k = 1, 8
    call sample(want(k), k)
    if (got(k)%count /= want(k)%count) stop 1
    do i = 1, want(k)%count
      if (.not. abs(got(k)%values(i) - want(k)%values(i)) <= 1d-13 * abs(want(k)%values(i))) then
        print *, k, i, got(k)%values(i), want(k)%values(i)
        stop 2
      end if
    end do
  end do
end program
