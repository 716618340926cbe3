! A serial region adds up its own copy of a scalar. What nothing reads afterwards is no loss.
! fix: copy(total)
program fault
  implicit none
  real :: a(10), total, unused
  integer :: i
  a = 1
#ifndef FIXED
  !$acc serial
#else
  !$acc serial copy(total)
#endif
  total = 0
  unused = 1
  do i = 1, 10
    total = total + a(i) ! lost-value: 'total' is lost
  end do
  !$acc end serial
  do i = 1, 2
    if (total > 5) exit
  end do
end program
