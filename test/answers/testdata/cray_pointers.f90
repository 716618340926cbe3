! flags: -fcray-pointer
! Routines and regions may point Cray pointers at device data, and use a pointee that the host has pointed.
module columns
  use iso_c_binding, only: c_sizeof
  implicit none
contains
  ! Its scratch arrays are cut from a pool, as in CLOUDSC.
  subroutine column(width, levels, a, pool, i)
    !$acc routine seq
    integer, intent(in) :: width, levels, i
    real(8), intent(inout) :: a(width, levels)
    integer(8), intent(in) :: pool
    real(8) :: doubled(width, 0:levels)
    integer :: marks(width, *), k
    pointer (at_doubled, doubled), (at_marks, marks)
    at_doubled = pool
    at_marks = pool + width * (levels + 1) * c_sizeof(real(1, 8))
    doubled(i, 0) = 0
    doubled(i, 1:) = 2 * a(i, :)
    marks(i, 1) = size(doubled)
    do k = 1, levels
      a(i, k) = doubled(i, k - 1) + marks(i, 1)
    end do
  end subroutine

  real(8) function second(values)
    !$acc routine seq
    real(8) :: values(2), copy(2), word
    pointer (at, word)
    copy = values
    at = loc(copy)
    at = at + 8
    second = word
  end function
end module

program p
  use columns
  implicit none
  integer, parameter :: width = 40, levels = 7, blocks = 3
  real(8) :: a(width, levels, blocks), old(width, levels, blocks), pool(width * (levels + 2), blocks)
  real(8) :: plane(width, levels), flat(width * levels)
  pointer (at_plane, plane), (at_flat, flat)
  integer(8) :: top
  integer :: b, i
  old = reshape([(i, i = 1, size(a))], shape(a))
  a = old
  !$acc parallel loop gang private(top) create(pool)
  do b = 1, blocks
    top = loc(pool(1, b))
    !$acc loop vector
    do i = 1, width
      call column(width, levels, a(:, :, b), top, i)
    end do
  end do
  if (any(a /= 2 * eoshift(old, -1, dim=2) + width * (levels + 1))) stop 1

  a = old
  !$acc parallel loop gang private(at_plane) copy(a)
  do b = 1, blocks
    at_plane = loc(a(1, 1, b))
    !$acc loop vector
    do i = 1, width
      plane(i, 2) = second(plane(i, 3:4))
    end do
  end do
  if (any(a(:, 2, :) /= old(:, 4, :))) stop 2

  a = old
  at_flat = loc(a(1, 1, 2))
  !$acc kernels
  flat = -flat
  !$acc end kernels
  !$acc parallel loop copy(flat)
  do i = 1, width * levels
    flat(i) = 2 * flat(i)
  end do
  if (any(a(:, :, 2) /= -2 * old(:, :, 2)) .or. any(a(:, :, 3) /= old(:, :, 3))) stop 3
end program
