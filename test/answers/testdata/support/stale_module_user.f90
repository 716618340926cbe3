! Calls routines whose variables it cannot see.
program stale_module
  use physics
  implicit none
  real(8) :: a(4), shift
  common /shifts/ shift
  integer :: i, step
  do step = 1, 3
    call set_up(step)
    shift = 1000 * step
    calls = step
    !$acc parallel loop
    do i = 1, 4
      a(i) = scaled(i)
      call count_call()
    end do
    if (a(1) /= 11111 * step) stop 1
    if (calls /= step + 4) stop 2
  end do
end program
