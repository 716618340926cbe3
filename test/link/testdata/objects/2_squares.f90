module squares
  use shapes
  implicit none
  real :: offset = 0
  type, extends(shape) :: square
    real :: side
  contains
    procedure :: area => square_area
    procedure :: corner => square_corner
    procedure :: fill => square_fill
    procedure, nopass :: sides => four
  end type
contains
  pure real function square_area(self)
    !$acc routine seq
    class(square), intent(in) :: self
    square_area = unit_scale * self%side**2 + offset
  end function

  pure function square_corner(self, n) result(c)
    !$acc routine seq
    class(square), intent(in) :: self
    integer, intent(in) :: n
    real :: c(n)
    integer :: i
    c = [(i * self%side, i = 1, n)]
  end function

  subroutine square_fill(self, row)
    !$acc routine vector
    class(square), intent(in) :: self
    real, intent(out) :: row(:)
    integer :: i
    !$acc loop vector
    do i = 1, size(row)
      row(i) = self%side + i
    end do
  end subroutine

  pure integer function four()
    !$acc routine seq
    four = 4
  end function
end module
