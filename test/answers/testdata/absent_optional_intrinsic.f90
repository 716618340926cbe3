! An absent optional that is passed on to an intrinsic or an elemental procedure counts as left out.
module m
  implicit none
contains
  elemental real function shifted(x, by)
    real, intent(in) :: x
    real, intent(in), optional :: by
    shifted = x
    if (present(by)) shifted = x + by
  end function

  elemental real function either(a, b)
    real, intent(in), optional :: a, b
    either = 0
    if (present(a)) either = either + a
    if (present(b)) either = either + b
  end function

  subroutine masks(a, r, wet, all_wet)
    real :: a(:, :), r(12)
    logical, optional :: wet(:, :), all_wet
    !$acc kernels
    r(1) = sum(a, mask=wet)
    r(2) = maxval(a, wet)
    r(3) = minval(a, mask=all_wet)
    r(4:5) = product(a, 1, wet)
    r(6:7) = maxloc(a, mask=wet)
    r(8:9) = findloc(a, 4., mask=wet)
    r(10:11) = minloc(-a, 2, wet)
    r(12) = iany(int(a), wet)
    !$acc end kernels
  end subroutine

  subroutine others(a, r, third, thirds, edge, width, dim)
    !$acc routine seq
    real :: a(4), r(11)
    real, optional :: third, thirds(4), edge
    integer, optional :: width, dim
    r(1) = max(a(1), a(2), third)
    r(2) = sum(min(a, 3., thirds))
    r(3:6) = eoshift(a, 1, edge)
    r(7) = aimag(cmplx(a(1), third))
    r(8) = ishftc(2, 1, width)
    r(9) = size(reshape(a, [2, 2]), dim)
    r(10) = sum(shifted(a, thirds))
    r(11) = sum(either(thirds, a))
  end subroutine

  subroutine status(r, grid, p, q)
    logical :: r(3)
    real, allocatable, optional :: grid(:)
    real, pointer :: p
    real, target, optional :: q
    !$acc serial copyout(r)
    r = [present(grid), allocated(grid), associated(p, q)]
    !$acc end serial
  end subroutine
end module

program p
  use m
  implicit none
  real :: a(2, 2) = reshape([1, 2, 3, 4], [2, 2]), r(12), s(11)
  real, allocatable :: never(:)
  real, target :: x, y
  real, pointer :: aim
  logical :: known(3)
  logical, allocatable :: no_mask(:, :)
  call masks(a, r)
  if (any(r /= [10, 4, 1, 2, 12, 2, 2, 2, 2, 2, 2, 7])) stop 1
  call masks(a, r, a < 4, .true.)
  if (any(r /= [6, 3, 1, 2, 3, 1, 2, 0, 0, 2, 1, 3])) stop 2
  !$acc serial
  call others(a, r)
  call others(a, s, 7., [0., 1., 2., 3.], 9., 2, 1)
  !$acc end serial
  if (any(r(:11) /= [2, 9, 2, 3, 4, 0, 0, 4, 4, 10, 10])) stop 3
  if (any(s /= [7, 6, 2, 3, 4, 9, 7, 1, 2, 16, 16])) stop 4
  !$acc kernels
  x = sum(a, no_mask)
  !$acc end kernels
  if (x /= 10) stop 7
  aim => x
  call status(known, never, aim, y)
  if (any(known .neqv. [.true., .false., .false.])) stop 5
  call status(known, never, aim)
  if (.not. known(3)) stop 6
end
