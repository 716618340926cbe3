! Arrays that are declared alike share their bounds, though an inner scope may hide one of them.
program hidden
  implicit none
  call outer(5)
contains
  subroutine outer(n)
    integer, intent(in) :: n
    real :: first(n, 2), second(n, 2)
    !$acc kernels
    first = 1
    second = 2
    !$acc end kernels
    block
      real :: first(2)
      first = 3
      !$acc kernels
      second = second + first(1)
      !$acc end kernels
    end block
    if (any(first /= 1) .or. any(second /= 5)) error stop
  end subroutine
end program
