! Nothing is copied back into a constant that was passed to a dummy with no intent.
program constants
  implicit none
  real(8), parameter :: weights(3) = [1, 2, 3]
  real(8) :: y(3)
  call fill(5, y)
  if (any(y /= 5)) stop 1
  call weigh(weights, 2d0, y)
  if (any(y /= 2 * weights)) stop 2
contains
  subroutine fill(m, y)
    integer :: m
    real(8) :: y(3)
    !$acc kernels
    if (m < 0) m = 0
    y = m
    !$acc end kernels
  end subroutine

  subroutine weigh(w, factor, y)
    real(8) :: w(3), factor, y(3)
    !$acc data copy(w, factor)
    !$acc kernels async
    y = factor * w
    !$acc end kernels
    !$acc update self(w) wait
    !$acc end data
  end subroutine
end program
