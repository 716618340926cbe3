! also run with: 1
! A routine sees where its region has pointed a module's pointer, and a pointer that is pointed only under a condition
! keeps its target.
module view
  real(8), pointer :: row(:)
contains
  real(8) function first(); first = row(1); end function
end module
program p
  use view
  real(8), target :: a(4), b(4)
  real(8) :: r
  a = 1; b = 2; row => a; k = command_argument_count()
  if (k == 0) then
    !$acc serial copy(a, b, r)
    row => b
    r = first()
    !$acc end serial
  else
    !$acc serial copy(a, b, r)
    if (k > 5) row => b
    r = row(1) + 1
    !$acc end serial
  end if
  print *, r
  if (r /= 2) stop 1
end
