! Types that no region's file can name. This file has no directive: a procedure has that of the one that it overrides.
module hidden
  use shapes
  use squares
  implicit none
  private
  public :: make_cube, make_tile
  type, extends(square) :: tile
    integer :: colour = 7
  end type
  type, extends(square) :: cube
    real :: faces = 6
  contains
    procedure :: area => cube_area
    procedure :: fill => cube_fill
  end type
contains
  pure real function cube_area(self)
    class(cube), intent(in) :: self
    cube_area = self%faces * self%square%area()
  end function

  subroutine cube_fill(self, row)
    class(cube), intent(in) :: self
    real, intent(out) :: row(:)
    row = self%faces
  end subroutine

  subroutine make_cube(s)
    class(shape), allocatable, intent(out) :: s
    allocate(s, source=cube(id=3, side=1))
  end subroutine

  subroutine make_tile(s)
    class(shape), allocatable, intent(out) :: s
    allocate(s, source=tile(id=4, side=3))
  end subroutine
end module
