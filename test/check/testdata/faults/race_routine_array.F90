! The lanes of a vector routine share its local array.
! fix: give each iteration its own element
module rows
contains
  subroutine reverse(row, at)
    !$acc routine vector
    real :: row(100), turned(2000)
    integer :: at(100), i
    !$acc loop vector
    do i = 1, 100 ! other
      turned(at(i)) = row(i) ! race: 'turned(100)'
    end do
    row(1) = turned(100)
  end subroutine
end module

program fault
  use rows
  real :: a(100, 2)
  integer :: at(100), i
  a = reshape([(i, i = 1, 200)], shape(a))
  at = [(101 - i, i = 1, 100)]
#ifndef FIXED
  at(7) = 100
#endif
  !$acc parallel loop gang
  do i = 1, 2
    call reverse(a(:, i), at)
  end do
end program
