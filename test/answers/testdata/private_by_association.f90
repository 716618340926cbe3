! warnings: 1
! Internal and module procedures see a region's private arrays, reductions and inner indices, and a sequential
! loop's index keeps its value whatever its step.
module work
  implicit none
  real(8), allocatable :: column(:)
contains
  subroutine fill(x)
    !$acc routine seq
    integer, intent(in) :: x
    column = x
  end subroutine
  subroutine with_strides(out, w)
    real(8) :: out(:), w(:, :)
    integer :: i
    !$acc parallel loop private(w)
    do i = 1, size(out)
      call set
      out(i) = w(2, 2)
    end do
  contains
    subroutine set
      w = i
      call double(w)
    end subroutine
  end subroutine
  subroutine double(x)
    !$acc routine seq
    real(8) :: x(:, :)
    x = 2 * x
  end subroutine
end module

program association
  use work
  implicit none
  integer, parameter :: n = 5000
  real(8) :: a(3, n), w(2), total
  integer :: i, j, k, step, level(n)
  allocate(column(5))
  total = 0
  !$acc parallel loop private(w, column) reduction(+:total)
  do i = 1, n
    call fill(i)
    call prepare
    do j = 1, 3
      call store
    end do
  end do
  if (any(a(2, :) /= [(7d0 * i + 2, i = 1, n)]) .or. total /= n) stop 1

  step = 3 + command_argument_count()
  !$acc parallel loop
  do i = 1, n
    !$acc loop seq
    do k = 1, 8, step
      a(1, i) = k
    end do
    level(i) = k
    !$acc loop seq
    do k = 1, 8, step
      if (k > 2) exit
    end do
    level(i) = level(i) + k
    !$acc loop seq
    do k = 8, 1, -1
      a(2, i) = k
    end do
    level(i) = level(i) + k
  end do
  if (any(level /= 14)) stop 2

  call with_strides(a(1, :), a(2:3, 1:6:2))
  if (any(a(1, :) /= [(2 * i, i = 1, n)])) stop 3
contains
  subroutine prepare
    do k = 1, 2
      w(k) = k * i
    end do
    total = total + 1
  end subroutine
  subroutine store
    a(j, i) = w(2) + sum(column) + j
  end subroutine
end
