! flags: -stdpar
! Under -stdpar a do concurrent works on the device's data, also in a pure procedure.
program stdpar
  implicit none
  integer, parameter :: n = 300
  real :: a(n, n), t
  integer :: i, j, found
  a = 1
  !$acc enter data copyin(a)
  do concurrent (j = 1:n)
    do concurrent (i = 1:n)
      t = i + j
      a(i, j) = a(i, j) + t
    end do
  end do
  call double(a)
  found = 0
  do concurrent (i = 1:n)
    if (a(i, 1) == 18) found = i
  end do
  !$acc exit data copyout(a)
  if (a(n, 2) /= 2 * (n + 3) .or. found /= 7) error stop
contains
  pure subroutine double(x)
    real, intent(inout) :: x(:, :)
    integer :: k
    do concurrent (k = 1:size(x, 2))
      x(:, k) = 2 * x(:, k)
    end do
  end subroutine
end program
