! stops on host discrete opencl nvidia: no such row
! An error stop in a routine guards what its caller does next, in code that a whole gang runs.
module rows
  implicit none
contains
  subroutine check(row)
    !$acc routine seq
    integer(8), value :: row
    if (row > 64) error stop 'no such row'
  end subroutine
end module

program stop_guards
  use rows
  implicit none
  real(8) :: a(64, 64)
  integer(8) :: row(64)
  integer :: i, j
  row = [(i, i = 1, 64)]
  row(9) = 2_8**34
  !$acc parallel loop gang
  do i = 1, 64
    call check(row(i))
    !$acc loop vector
    do j = 1, 64
      a(j, row(i)) = j
    end do
  end do
  print *, a(1, 1)
end program
