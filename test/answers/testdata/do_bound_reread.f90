! A do loop's trip count is fixed as it starts, even if a callee's callee changes the bound, or the bound is a
! pointer.
module queue
  integer :: pending = 10
contains
  subroutine pop(); pending = pending - 1; end subroutine
  subroutine serve(); call pop(); end subroutine
end module
program p
  use queue
  integer, target :: m
  integer, pointer :: last
  integer :: trips(2)
  trips = 0; m = 10; last => m
  !$acc serial copy(trips, pending, m)
  do i = 1, pending
    call serve()
    trips(1) = trips(1) + 1
  end do
  do i = 1, last
    m = 3
    trips(2) = trips(2) + 1
  end do
  !$acc end serial
  print *, trips
  if (any(trips /= 10)) stop 1
end
