! files: support/derived_defaults_user.f90
! Default values and constants of derived types come through module files, and reach function results.
module default_values
  type point
    real :: x = 1, y = 2
  end type
  type, extends(point) :: segment
    type(point) :: far = point(5, 6)
  end type
  type(segment), parameter :: diagonal = segment(0, 0, point(3, 4))
end module
