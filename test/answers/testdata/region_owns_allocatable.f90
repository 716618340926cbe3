! A region may allocate a variable that nothing else names, and need not free it.
program owner
  implicit none
  real :: total
  integer :: n
  do n = 1, 300, 37
    call squares(n, total)
    if (total /= 2 * n + 7) error stop
  end do
contains
  subroutine squares(n, total)
    integer, intent(in) :: n
    real, intent(out) :: total
    real, allocatable :: work(:), grown(:)
    integer :: i
    !$acc kernels
    allocate (work(0:n - 1))
    do i = 0, n - 1
      work(i) = 2
    end do
    call extend(work, grown)
    total = sum(grown) + lbound(work, 1)
    !$acc end kernels
  end subroutine

  subroutine extend(old, new)
    real, intent(in) :: old(:)
    real, allocatable, intent(out) :: new(:)
    new = [old, 7.0]
  end subroutine
end program
