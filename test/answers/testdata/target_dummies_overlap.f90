! Two target dummies overlap, and one has a subscript with no known range. Its extent is not that of one element.
module shifts
  implicit none
contains
  subroutine shift(a, b, from, n)
    !$acc routine vector
    integer :: n, from(n), i
    real, target :: a(*), b(*)
    !$acc loop auto
    do i = 2, n
      a(i) = b(from(i)) + 1
    end do
  end subroutine
end module

program overlap
  use shifts
  implicit none
  real, target :: x(201)
  integer :: from(200), i
  from = [(i, i = 1, 200)]
  x = 0
  !$acc parallel num_gangs(1) copy(x)
  call shift(x(2:), x, from, 200)
  !$acc end parallel
  if (x(201) /= 199) error stop 1
end program
