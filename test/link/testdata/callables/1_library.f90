! Routines that take procedures, pointers and allocatables from other files, and that give them arrays.
module library
  implicit none
  abstract interface
    real function curve(x)
      real, intent(in) :: x
    end function
  end interface
  type law
    real :: factor = 1
    procedure(curve), pointer, nopass :: plain => null()
    procedure(with_law), pointer :: own => null()
  end type
  abstract interface
    real function with_law(self, x)
      import
      class(law), intent(in) :: self
      real, intent(in) :: x
    end function
  end interface
  type rule
    integer :: order = 3
    real :: w(2) = [1., 2.]
  end type
  type(rule), parameter :: rules(2) = [rule(), rule(2, [5., 6.5])]
  procedure(curve), pointer :: chosen => null()
  integer :: width = 2
  real :: bias
  !$acc declare create(bias)
  interface
    module real function biased(x)
      !$acc routine seq
      real, intent(in) :: x
    end function
  end interface
contains
  real function total(f, n, g)
    !$acc routine seq
    procedure(curve) :: f
    integer, intent(in) :: n
    procedure(curve), optional :: g
    integer :: i
    total = 0
    do i = 1, n
      total = total + f(real(i))
    end do
    if (present(g)) total = g(total)
  end function

  real function through_chosen(x)
    !$acc routine seq
    real, intent(in) :: x
    through_chosen = -1
    if (associated(chosen)) through_chosen = chosen(x)
  end function

  subroutine map(f, a)
    real, external :: f
    real, intent(inout) :: a(:)
    integer :: i
    !$acc parallel loop
    do i = 1, size(a)
      a(i) = f(a(i))
    end do
  end subroutine

  function outer(a, b) result(c)
    !$acc routine seq
    real, intent(in) :: a(:), b(0:)
    real :: c(size(a), 0:ubound(b, 1))
    integer :: j
    do j = 0, ubound(b, 1)
      c(:, j) = a * b(j)
    end do
  end function

  subroutine mark(p, a, s)
    !$acc routine seq
    real, pointer, intent(in) :: p(:)
    real, allocatable, intent(in) :: a(:, :)
    integer, pointer, intent(in) :: s
    p(lbound(p, 1)) = lbound(p, 1)
    if (allocated(a)) p(ubound(p, 1)) = a(lbound(a, 1), 3)
    if (associated(s)) s = s + 1
  end subroutine
end module
