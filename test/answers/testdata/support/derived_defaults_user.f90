program p
  use default_values, only: line => segment, diagonal
  implicit none
  type(line) :: made(2)
  real :: y
  !$acc serial copyout(made, y)
  made = two()
  y = diagonal%far%y
  !$acc end serial
  if (y /= 4) stop 1
  if (any(made%y /= 2) .or. any(made%far%x /= 5)) stop 2
contains
  function two()
    type(line) :: two(2)
    two(1)%x = 0
  end function
end
