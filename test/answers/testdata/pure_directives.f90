! Directives in pure procedures, whose callers have data on the device.
module purely
  implicit none
  type :: scale
    real :: factor
  contains
    procedure :: scaled
  end type
  real :: offset = 0
  private :: offset
contains
  pure function scaled(s, x) result(y)
    class(scale), intent(in) :: s
    real, intent(in) :: x(:)
    real :: y(size(x))
    integer :: i
    !$acc parallel loop copyin(s)
    do i = 1, size(x)
      y(i) = s%factor * x(i)
    end do
  end function

  pure real function shifted(x)
    !$acc routine seq
    real, intent(in) :: x
    shifted = x + offset
  end function

  pure real function total(x, n)
    integer, intent(in) :: n
    real, intent(in) :: x(n)
    real :: work(n)
    integer :: i
    total = 0
    !$acc data create(work) copyin(x)
    !$acc parallel loop async(1)
    do i = 1, n
      work(i) = shifted(x(i))
    end do
    !$acc wait(1)
    !$acc parallel loop reduction(+:total)
    do i = 1, n
      total = total + work(i)
    end do
    !$acc end data
  end function

  pure subroutine grow(a, n)
    real, allocatable, intent(inout) :: a(:)
    integer, intent(in) :: n
    allocate(a(n))
    !$acc enter data create(a)
    !$acc kernels
    a(:) = 7
    !$acc end kernels
    !$acc exit data copyout(a)
  end subroutine

  pure real function through_pure(x)
    real, intent(in) :: x(:)
    through_pure = total(x, size(x))
  end function
end module

program pure_directives
  use purely
  implicit none
  type(scale) :: s
  real :: a(2, 50), b(50)
  real, allocatable :: c(:)

  s%factor = 2
  if (sum(s%scaled([1., 2., 3.])) /= 12) error stop 1
  if (through_pure([1., 2., 3.]) /= 6) error stop 2
  call grow(c, 9)
  if (sum(c) /= 63) error stop 3

  a = 0
  b = 0
  !$acc data copyin(a) copy(b)
  !$acc kernels
  a = 3
  !$acc end kernels
  if (total(a(1, :), 50) /= 150) error stop 4
  b = scaled(s, a(2, :))
  !$acc end data
  if (any(b /= 6)) error stop 5
end program
