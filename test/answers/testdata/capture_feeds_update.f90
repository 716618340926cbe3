! The second statement of a capture sees what the first has captured.
program tickets
  implicit none
  integer :: next(2), owners(50, 2), i, n
  next = 0
  n = 1000
  !$acc parallel loop copy(next) copyout(owners)
  do i = 1, 100
    !$acc atomic capture
    n = next(mod(i, 2) + 1)
    next(mod(i, 2) + 1) = n + 1
    !$acc end atomic
    owners(n + 1, mod(i, 2) + 1) = i
  end do
  if (any(next /= 50) .or. sum(owners) /= 5050) error stop
end program
