! files: support/externals.f
! Calls from regions, and the ways in which arguments are passed.
include 'check.inc'

module routines
  implicit none
contains
  elemental integer function clamp(i, limit)
    !$acc routine seq
    integer, intent(in) :: i
    integer, intent(in), optional :: limit
    clamp = min(i, 10)
    if (present(limit)) clamp = min(i, limit)
  end function

  elemental subroutine swap(a, b)
    !$acc routine seq
    integer, intent(inout) :: a, b
    integer :: t
    t = a
    a = b
    b = t
  end subroutine

  integer function countdown(i)
    !$acc routine seq
    integer, value :: i
    i = i - 1
    countdown = i
  end function

  pure function cross(a, b) result(c)
    !$acc routine seq
    integer, intent(in) :: a(3), b(3)
    integer :: c(3)
    c = [a(2) * b(3) - a(3) * b(2), a(3) * b(1) - a(1) * b(3), a(1) * b(2) - a(2) * b(1)]
  end function

  subroutine ramp(a, from)
    !$acc routine vector
    integer, intent(out) :: a(0:)
    integer, intent(in) :: from
    integer :: i
    !$acc loop vector
    do i = 0, ubound(a, 1)
      a(i) = from + i
    end do
  end subroutine

  subroutine ramps(a)
    !$acc routine gang
    integer, intent(out) :: a(:, :)
    integer :: j
    !$acc loop gang
    do j = 1, size(a, 2)
      call ramp(a(:, j), 100 * j)
    end do
  end subroutine

  subroutine add_up(n, a)
    !$acc routine seq
    integer, intent(in) :: n
    integer, intent(inout) :: a(n)
    integer :: i
    do i = 2, n
      a(i) = a(i) + a(i - 1)
    end do
  end subroutine
end module

program calls
  use checks
  use routines
  implicit none
  integer, parameter :: n = 40
  integer :: a(n), b(n), grid(6, n), want(6, n), i, j
  integer, external :: isum
  external :: iscale
  !$acc routine(isum) seq
  !$acc routine(iscale) seq

  !$acc parallel loop copyout(a, b)
  do i = 1, n
    j = i
    a(i) = clamp(i) + 100 * clamp(limit=20, i=i)
    b(i) = countdown(j)
    b(i) = b(i) + j
  end do
  call check('optional and keyword arguments', all(a == [(min(i, 10) + 100 * min(i, 20), i = 1, n)]))
  call check('value', all(b == [(2 * i - 1, i = 1, n)]))

  !$acc kernels
  a = clamp(b, 30)
  call swap(a, b)
  !$acc end kernels
  call check('elemental', all(a == [(2 * i - 1, i = 1, n)]) .and. all(b == min(a, 30)))

  !$acc parallel copyout(grid)
  call ramps(grid)
  !$acc end parallel
  want = reshape([((100 * j + i, i = 0, 5), j = 1, n)], [6, n])
  call check('gang and vector routines', all(grid == want))

  !$acc parallel loop gang
  do i = 1, 3
    call ramp(grid(i, n:1:-2), i)
  end do
  do i = 1, 3
    want(i, n:1:-2) = [(i + j, j = 0, n / 2 - 1)]
  end do
  call check('a strided section for an assumed shape', all(grid == want))

  !$acc parallel loop
  do j = 1, n
    call add_up(3, grid(4, j))
    call add_up(3, grid(1:5:2, j))
    grid(1:3, j) = cross(grid(1:3, j), [1, 2, 3] + j)
  end do
  do j = 1, n
    call add_up(3, want(4, j))
    call add_up(3, want(1:5:2, j))
    want(1:3, j) = cross(want(1:3, j), [1, 2, 3] + j)
  end do
  call check('an element or a packed section for an explicit shape, and an array result', all(grid == want))

  !$acc parallel loop
  do j = 1, n
    call iscale(grid(2, j), 4, j + 1)
    a(j) = isum(grid(:, j), 6) + offset(j)
  end do
  do j = 1, n
    want(2:5, j) = want(2:5, j) * (j + 1)
  end do
  call check('external and internal routines', all(grid == want) .and. all(a == sum(want, 1) + [(n - j, j = 1, n)]))
  call finish()
contains
  integer function offset(j)
    !$acc routine seq
    integer, intent(in) :: j
    offset = n - j
  end function
end program
