module physics
  implicit none
contains
  real(8) function energy(mass, speed)
    !$acc routine seq
    real(8), value :: mass, speed
    energy = mass * speed**2 / 2
  end function
end module
