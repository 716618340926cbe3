! files: support/scratch_user.f90; warnings: 1
! What a routine in another file defines for each iteration is private, and so is a vector routine's scratch.
module scratch_library
  implicit none
contains
  pure subroutine fixed_size(i, f)
    !$acc routine seq
    integer, intent(in) :: i
    real(8), intent(out) :: f(0:2)
    f = [i, 2 * i, 3 * i]
  end subroutine
  pure subroutine any_size(i, f, x)
    !$acc routine seq
    integer, intent(in) :: i
    real(8), intent(out) :: f(:), x
    f = i
    x = -i
  end subroutine
  subroutine own_element(i, a)
    !$acc routine seq
    integer, intent(in) :: i
    real(8), intent(out) :: a(:)
    a(i) = i
  end subroutine
end module
