! warnings: 1
! A data construct in a routine finds its data on the device, so it moves nothing.
module columns
contains
  subroutine accumulate(column, n)
    !$acc routine seq
    integer :: n, column(n), k
    !$acc data present(column)
    do k = 2, n
      column(k) = column(k) + column(k - 1)
    end do
    !$acc end data
  end subroutine
end module

program data_in_routine
  use columns
  implicit none
  integer :: a(5, 40), j
  a = 1
  !$acc parallel loop copy(a)
  do j = 1, 40
    call accumulate(a(:, j), 5)
  end do
  if (any(a(5, :) /= 5)) error stop 1
end program
