! files: support/contiguous_between.f90 support/contiguous_main.f90
! An array keeps its device copy on the way to a dummy for which gfortran would make a temporary.
module kernels
  implicit none
  type, abstract :: stepper
  contains
    procedure(step), deferred :: step
    generic :: go => step
  end type
  type, extends(stepper) :: adder
  contains
    procedure :: step => add
  end type
  abstract interface
    subroutine step(self, a)
      import
      class(stepper) :: self
      real, contiguous :: a(:,:)
    end subroutine
  end interface
  interface bump
    module procedure inner, line
  end interface
contains
  subroutine inner(a, also)
    real, contiguous :: a(:,:)
    real, contiguous, optional, intent(in) :: also(:,:)
    integer :: i, j
    !$acc parallel loop collapse(2)
    do j = 1, size(a,2)
      do i = 1, size(a,1)
        a(i,j) = a(i,j) + 1
        if (present(also)) a(i,j) = a(i,j) + also(i,j)
      end do
    end do
  end subroutine

  subroutine line(a)
    real :: a(:)
    !$acc kernels present(a) async(2)
    a = a + 1
    !$acc end kernels
    !$acc wait
  end subroutine

  subroutine add(self, a)
    class(adder) :: self
    real, contiguous :: a(:,:)
    call inner(a)
  end subroutine

  real function total(a)
    real, contiguous, intent(in) :: a(:,:)
    !$acc kernels present(a)
    total = sum(a)
    !$acc end kernels
  end function

  subroutine enter(a)
    real, contiguous :: a(:,:)
    !$acc enter data copyin(a)
  end subroutine
end module

subroutine scale(n, a)
  integer :: n, i
  real :: a(*)
  !$acc parallel loop present(a(1:n))
  do i = 1, n
    a(i) = 2 * a(i)
  end do
end subroutine
