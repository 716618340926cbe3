! As in gfortran's optimised code, the right side of .and. and .or. is skipped once the left has settled the answer.
program p
  implicit none
  integer :: calls
  logical :: r(4), no
  no = .false.
  calls = 0
  !$acc serial copy(calls, r)
  r(1) = no .and. counted(calls)
  r(2) = .not. no .or. counted(calls)
  r(3) = no .or. counted(calls)
  r(4) = large()
  !$acc end serial
  if (calls /= 1 .or. any(r .neqv. [.false., .true., .true., .false.])) stop 1
contains
  logical function counted(n)
    integer, intent(inout) :: n
    n = n + 1
    counted = .true.
  end function

  logical function large(x)
    real, optional :: x(20)
    large = present(x) .and. sum(x) > 1
  end function
end
