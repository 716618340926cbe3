! In a serial region, a scalar stays one with its other names: in common, in an equivalence, and behind a pointer.
module parts
  real :: re, im
  common /number/ re, im
end module

program p
  use parts
  implicit none
  complex :: whole
  common /number/ whole
  integer :: first, second, both(2)
  common /pair/ first, second
  equivalence (first, both(1))
  integer, target :: aim
  integer, pointer :: at
  logical :: right(3)
  aim = 1
  at => aim
  !$acc serial copyout(right)
  re = 1
  im = 2
  right(1) = whole == (1, 2)
  first = 3
  second = 4
  right(2) = all(both == [3, 4])
  at = 5
  right(3) = aim == 5
  !$acc end serial
  if (.not. all(right)) stop 1
end
