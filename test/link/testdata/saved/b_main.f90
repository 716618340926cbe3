! A routine whose saved variable lives with its file's kernels is not copied, so there is still only one of that.
! says: 'next_ticket' is called as it was compiled
program main
  use tickets
  integer :: first, second
  first = ticket_from_here()
  !$acc serial copyout(second)
  second = twice(next_ticket())
  !$acc end serial
  if (first /= 1 .or. second /= 4) error stop 1
  if (ticket_from_here() /= 3) error stop 2
end program
