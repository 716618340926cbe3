! The result of an array function reaches the device copy of the variable that it is assigned to.
module m
  implicit none
contains
  function twice(n, x) result(y)
    integer, intent(in) :: n
    real, intent(in) :: x(n)
    real :: y(n)
    integer :: i
    !$acc parallel loop default(present)
    do i = 1, n
      y(i) = 2*x(i)
    end do
  end function

  function reversed(x)
    real, contiguous, intent(in) :: x(:)
    real :: reversed(size(x))
    integer :: i
    !$acc parallel loop
    do i = 1, size(x)
      reversed(i) = x(size(x) + 1 - i)
    end do
  end function

  function entered(n) result(y)
    integer, intent(in) :: n
    real :: y(n)
    !$acc enter data create(y)
    !$acc kernels
    y = 7
    !$acc end kernels
  end function

  subroutine work(n, a, b, c)
    integer :: n
    real :: a(n), b(:), c(2,n)
    b = twice(n, a)
    b = reversed(b)
    c(1,:) = twice(n, b)
    c(2,:) = reversed(a)
  end subroutine

  subroutine on_host(a, b)
    real :: a(:), b(:)
    b = reversed(a)
    if (b(1) /= 10) error stop 4
  end subroutine
end module

program p
  use m
  implicit none
  real :: a(10), b(10), c(2,10)
  real, allocatable :: d(:)
  integer :: i
  a = [(i, i = 1, 10)]
  !$acc data copyin(a) copyout(b, c)
  call work(10, a, b, c)
  !$acc end data
  if (any(b /= 2*a(10:1:-1))) error stop 1
  if (any(c(1,:) /= 2*b) .or. any(c(2,:) /= b/2)) error stop 2

  d = entered(5)
  !$acc exit data copyout(d)
  if (any(d /= 7)) error stop 3

  !$acc data create(b)
  call on_host(a, b)
  !$acc end data
end program
