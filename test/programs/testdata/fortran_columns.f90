! A parallel loop that hands each column to a routine, in the ways that Fortran has for it.
include 'check.inc'

module column_routines
  implicit none
contains
  subroutine by_index(i, n, levels, t)
    !$acc routine seq
    integer, intent(in) :: i, n, levels
    integer, intent(inout) :: t(n, 0:levels - 1)
    integer :: k
    do k = 1, levels - 1
      if (t(i, k - 1) > 10) t(i, k) = t(i, k) + t(i, k - 1)
    end do
  end subroutine

  subroutine by_section(t, total)
    !$acc routine seq
    integer, intent(in) :: t(:)
    integer, intent(out) :: total
    integer :: k
    total = 0
    do k = 1, size(t)
      total = total + k * t(k)
    end do
  end subroutine

  subroutine reverse(t, n)
    !$acc routine seq
    integer, intent(inout) :: t(:)
    integer, intent(in) :: n
    integer :: work(2, n), k
    do k = 1, n
      work(1, k) = t(k)
      work(2, k) = k
    end do
    do k = 1, n
      t(k) = work(1, n + 1 - k) + work(2, k)
    end do
  end subroutine
end module

program columns
  use checks
  use column_routines
  implicit none
  integer, allocatable :: t(:, :), want(:, :), up(:), down(:), want_up(:), want_down(:)
  integer :: n, levels, i, k

  n = opaque(203)
  levels = opaque(12)
  allocate (t(n, levels), want(n, levels), up(n), down(n), want_up(n), want_down(n))
  do k = 1, levels
    t(:, k) = [(mod(i * k, 17), i = 1, n)]
  end do
  want(:, :) = t
  do i = 1, n
    call by_index(i, n, levels, want)
    call by_section(want(i, :), want_up(i))
    call by_section(want(i, levels:1:-2), want_down(i))
  end do

  !$acc parallel loop
  do i = 1, n
    call by_index(i, n, levels, t)
    call by_section(t(i, :), up(i))
    call by_section(t(i, levels:1:-2), down(i))
  end do
  call check('explicit shape', all(t == want))
  call check('assumed shape', all(up == want_up) .and. all(down == want_down))

  do i = 1, n
    call reverse(want(i, :), levels)
    call reverse(want(i, :), 1 + mod(i, levels))
  end do
  !$acc parallel loop
  do i = 1, n
    call reverse(t(i, :), levels)
  end do
  !$acc parallel loop
  do i = 1, n
    call reverse(t(i, :), 1 + mod(i, levels))
  end do
  call check('automatic arrays', all(t == want))
  deallocate (t, want, up, down, want_up, want_down)
  call finish()
end program
