! Control flow. The routine also runs on the host, for the right answers.
include 'check.inc'

module probes
  implicit none
contains
  subroutine flow(i, r)
    !$acc routine seq
    integer, intent(in) :: i
    real(8), intent(out) :: r(10)
    integer :: j, k, last, step
    r = 0
    if (i < 5) then
      r(1) = 1
    else if (i < 20) then
      r(1) = 2
    else
      r(1) = 3
    end if
    select case (i)
    case (:2, 40:)
      r(2) = 1
    case default
      r(2) = 2
    case (7, 10:15)
      r(2) = 3
    end select
    select case (i > 9)
    case (.true.)
      r(3) = 1
    end select
    ! The trip count is fixed at the start, and the index ends one step past the last.
    last = i
    step = merge(3, -2, mod(i, 2) == 0)
    do j = 10, last, step
      last = last + 1
      r(4) = r(4) + j
    end do
    r(5) = j
    k = i
    do while (k /= 1)
      k = merge(k / 2, 3 * k + 1, mod(k, 2) == 0)
      r(6) = r(6) + 1
    end do
    outer: do j = 1, 10
      k = 0
      do
        k = k + 1
        if (k > j) cycle outer
        if (j * k > i) exit outer
        select case (k)
        case (2)
          cycle
        case (5)
          exit
        end select
        r(7) = r(7) + k
      end do
      r(7) = r(7) + 100
    end do outer
    early: block
      if (mod(i, 3) == 0) exit early
      r(8) = 1
    end block early
    k = 0
10  k = k + 7
    if (k < i) go to 10
    r(9) = k
    if (i > 25) return
    r(10) = 1
  end subroutine
end module

program control
  use checks
  use probes
  implicit none
  integer, parameter :: n = 50
  real(8) :: got(10, n), want(10, n)
  integer :: a(n), grid(8, n), i, j, step
  integer(8) :: long

  !$acc parallel loop copyout(got)
  do i = 1, n
    call flow(i, got(:, i))
  end do
  do i = 1, n
    call flow(i, want(:, i))
  end do
  call check_rows('control flow', got, want, 0d0)

  a = 0
  do step = -7, 7, 14
    !$acc parallel loop
    do i = merge(1, n, step > 0), merge(n, 1, step > 0), step
      if (i == 8) cycle
      a(i) = a(i) + step + 10
    end do
  end do
  call check('a step of either sign', all(a(15::7) == 20) .and. a(1) == 20 .and. count(a /= 0) == 7)

  !$acc parallel loop
  do long = huge(1) - 1_8, huge(1) + 2_8
    a(long - huge(1) + 2) = -1
  end do
  call check('a long index', all(a(:4) == -1) .and. a(5) == 0)

  grid = 0
  !$acc parallel loop
  do concurrent (j = 1:n:2, i = 1:8, i /= j)
    grid(i, j) = i + j
  end do
  call check('do concurrent with a mask', count(grid /= 0) == 8 * 25 - 4 .and. grid(2, 49) == 51 .and. grid(3, 3) == 0)

  !$acc kernels
  do concurrent (j = 1:n)
    do concurrent (i = 1:8)
      grid(i, j) = i * j
    end do
    a(j) = grid(8, j)
  end do
  !$acc end kernels
  call check('do concurrent in kernels', all(a == [(8 * j, j = 1, n)]))

  ! The verdict must still be the last line.
  !$acc parallel loop
  do i = 1, n
    a(i) = i
    if (i == 3) print *, 'iteration', i, 0.5 * i, i > 2
    if (i > n) stop 'a loop ran past its end'
  end do
  call check('a loop that prints', all(a == [(i, i = 1, n)]))
  call finish()
end program
