! warnings: 1
! Loops and array statements in a parallel construct with no directive, and the functions that find an element, give
! what the serial program gives. test/diagnostics has their remarks.
program p
  use ieee_arithmetic
  implicit none
  integer, parameter :: n = 67, m = 45
  real(8) :: a(n, m), b(n, m), nan
  integer :: i, j
  nan = ieee_value(nan, ieee_quiet_nan)
  a = reshape([(mod(i * 37, 101), i = 1, n * m)], [n, m])
  call statements(a, b, n, m)
  call searches(a, a > 20 .and. a < 90, .false.)
  call searches(a, a > 20 .and. a < 90, .true.)
  call searches(a, a < 0, .true.)
  call searches(a(1:0, :), a(1:0, :) > 0, .false.)
  b = a
  b(1:40, 1) = nan
  b(:, 7) = ieee_value(nan, ieee_negative_inf)
  call searches(b, a > 20, .false.)
  b = nan
  call searches(b, a > 90, .false.)
  call scratch_in_a_reduction(a)
contains
  subroutine statements(a, b, n, m)
    integer :: n, m, i, j, k
    real(8) :: a(n, m), b(n, m), total, top, pair(2), last, running(n)
    !$acc parallel copyin(a) copyout(b, total, top, last, running)
    b = 0
    !$acc loop seq
    do k = 1, 3
      do j = 1, m
        do i = 1, n
          pair = [a(i, j), real(k, 8)]
          b(i, j) = b(i, j) + pair(1) * pair(2)
        end do
      end do
    end do
    total = 0
    do j = 1, m
      last = b(1, j)
      total = total + sum(b(:, j))
    end do
    top = maxval(b)
    running(1) = 1
    do i = 2, n
      running(i) = running(i - 1) + 1
    end do
    !$acc end parallel
    if (any(b /= 6 * a) .or. total /= 6 * sum(a) .or. top /= 600 .or. last /= b(1, m)) stop 1
    if (any(running /= [(i, i = 1, n)])) stop 2

    ! Gangs that can be counted each run all of such a loop.
    k = 0
    !$acc parallel num_gangs(3) reduction(+:k)
    do i = 1, n
      k = k + 1
    end do
    !$acc end parallel
    if (k /= 3 * n) stop 3
  end subroutine

  subroutine searches(a, mask, back)
    real(8) :: a(:, :)
    logical :: mask(:, :), back, every(size(a, 1), size(a, 2))
    integer :: at(2, 6), along(size(a, 2), 3), j
    every = .true.
    !$acc kernels
    at(:, 1) = maxloc(a, back=back)
    at(:, 2) = minloc(a, mask, back=back)
    at(:, 3) = findloc(a, 33d0, back=back)
    at(:, 4) = findloc(mask, .true., mask=a > 50, kind=8, back=back)
    at(:, 5) = minloc((a - 41.5d0)**2, back=back)
    along(:, 1) = maxloc(a, 1, mask, back=back)
    !$acc end kernels
    !$acc parallel
    at(:, 6) = maxloc(merge(1, 0, mask), back=back)
    !$acc end parallel
    !$acc parallel loop
    do j = 1, size(a, 2)
      along(j, 2) = minloc((a(:, j) - 41.5d0)**2, 1, back=back)
      along(j, 3) = findloc(a(:, j), 33d0, 1, back=back)
    end do
    if (any(at(:, 1) /= best(a, every, back)) .or. any(at(:, 2) /= best(-a, mask, back))) stop 4
    if (any(at(:, 3) /= best(a, a == 33, back))) stop 5
    if (any(at(:, 4) /= best(merge(1d0, 0d0, mask), mask .and. a > 50, back))) stop 6
    if (any(at(:, 5) /= best(-(a - 41.5d0)**2, every, back))) stop 7
    if (any(at(:, 6) /= best(merge(1d0, 0d0, mask), every, back))) stop 8
    do j = 1, size(a, 2)
      at(:, 1) = best(a(:, j:j), mask(:, j:j), back)
      at(:, 2) = best(-(a(:, j:j) - 41.5d0)**2, every(:, j:j), back)
      at(:, 3) = best(a(:, j:j), a(:, j:j) == 33, back)
      if (any(along(j, :) /= at(1, 1:3))) stop 9
    end do
  end subroutine

  ! This is maxloc, spelt out: gfortran 12's own can overlook the mask when it searches backwards.
  function best(a, mask, back) result(at)
    real(8) :: a(:, :), top
    logical :: mask(:, :), back
    integer :: at(2), i, j
    at = 0
    top = 0
    do j = 1, size(a, 2)
      do i = 1, size(a, 1)
        if (.not. mask(i, j)) cycle
        if (at(1) == 0 .or. a(i, j) > top .or. back .and. a(i, j) == top .or. isnan(top) .and. .not. isnan(a(i, j))) then
          at = [i, j]
          top = a(i, j)
        end if
      end do
    end do
  end function

  subroutine scratch_in_a_reduction(a)
    real(8) :: a(n, m), sums(m), t
    t = 0
    !$acc parallel loop gang reduction(+:t)
    do j = 1, m
      t = 0
      !$acc loop vector reduction(+:t)
      do i = 1, n
        t = t + a(i, j)
      end do
      sums(j) = t
    end do
    if (any(sums /= sum(a, 1)) .or. t /= sums(m)) stop 13
  end subroutine
end program
