! An expression that is passed to an elemental subroutine is evaluated before any element changes.
program p
  real(8) :: a(3), b(3)
  a = [2, 4, 6]; b = [1, 2, 3]
  !$acc serial
  call divide(a, (a(1)))
  call divide(b, b(3:1:-1) * 2)
  !$acc end serial
  print *, a, b
  if (any(a /= [1, 2, 3]) .or. b(3) /= 1.5d0) stop 1
contains
  elemental subroutine divide(x, by)
    real(8), intent(inout) :: x
    real(8), intent(in) :: by
    x = x / by
  end subroutine
end
