! files: support/peer.c
! C and Fortran share one data environment, and call each other's routines.
include 'check.inc'

module peer
  use iso_c_binding
  implicit none
  interface
    subroutine scale_present(x, n, factor) bind(c)
      import
      real(c_double), intent(inout) :: x(*)
      integer(c_int), value :: n
      real(c_double), value :: factor
    end subroutine
    type(c_ptr) function enter_squares(n) bind(c, name='EnterSquares')
      import
      integer(c_int), value :: n
    end function
    integer(c_int) function triple(i) bind(c)
      import
      !$acc routine seq
      integer(c_int), value :: i
    end function
  end interface
contains
  real(c_double) function plus_one(x) bind(c)
    !$acc routine seq
    real(c_double), value :: x
    plus_one = x + 1
  end function
end module

program with_c
  use checks
  use peer
  implicit none
  integer, parameter :: n = 200
  real(c_double) :: x(n)
  integer(c_int), pointer :: squares(:)
  integer :: i

  x = 2
  call c_f_pointer(enter_squares(n), squares, [n])
  !$acc data copy(x)
  call scale_present(x, n, 4d0)
  if (separate()) call check('both work on the device', all(same(x, 2d0)) .and. all(squares == 0))
  !$acc parallel loop present(x, squares)
  do i = 1, n
    x(i) = x(i) + squares(i) + triple(i)
  end do
  !$acc end data
  !$acc exit data copyout(squares)
  call check("each finds the other's data", all(same(x, [(9d0 + (i - 1)**2 + 3 * i, i = 1, n)])))
  call check('Fortran ends what C began', squares(n) == (n - 1)**2)
  call finish()
end program
