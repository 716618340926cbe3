! files: support/submodule.f90
! Names that reach a region through modules. The second file depends on this one.
include 'check.inc'

module precision
  use iso_fortran_env, only: wp => real64
  use iso_c_binding, only: c_int
  implicit none
  integer, parameter :: n = 500
  integer(c_int), parameter :: primes(0:4) = [2, 3, 5, 7, 11]
  real(wp), parameter :: half = 0.5_wp
  enum, bind(c)
    enumerator :: north = 1, south
  end enum
end module

module vectors
  use precision
  implicit none
  private
  public :: vector, operator(+), operator(.dot.), assignment(=), twice, shifted, set_shift, field, fill, cube
  type vector
    real(wp) :: x = 0, y = 0
  end type
  integer :: shift = 0
  !$acc declare copyin(shift)
  real(wp) :: field(n)
  interface operator(+)
    module procedure add
  end interface
  interface operator(.dot.)
    module procedure dot
  end interface
  interface assignment(=)
    module procedure broadcast
  end interface
  interface twice
    module procedure twice_integer, twice_real
  end interface
  interface
    module subroutine fill(a)
      integer, intent(out) :: a(:)
    end subroutine
    pure module function cube(i)
      !$acc routine seq
      integer, intent(in) :: i
      integer :: cube
    end function
  end interface
contains
  pure type(vector) function add(a, b)
    !$acc routine seq
    type(vector), intent(in) :: a, b
    add = vector(a%x + b%x, a%y + b%y)
  end function

  pure real(wp) function dot(a, b)
    !$acc routine seq
    type(vector), intent(in) :: a, b
    dot = a%x * b%x + a%y * b%y
  end function

  pure subroutine broadcast(v, i)
    !$acc routine seq
    type(vector), intent(out) :: v
    integer, intent(in) :: i
    v%x = i
    v%y = i
  end subroutine

  pure integer function twice_integer(i)
    !$acc routine seq
    integer, intent(in) :: i
    twice_integer = 2 * i
  end function

  ! It differs from its sibling, so that the wrong choice shows.
  pure real(wp) function twice_real(x)
    !$acc routine seq
    real(wp), intent(in) :: x
    twice_real = 2 * x + half
  end function

  integer function shifted(i)
    !$acc routine seq
    integer, intent(in) :: i
    shifted = i + shift
  end function

  subroutine set_shift(to)
    integer, intent(in) :: to
    shift = to
    !$acc update device(shift)
  end subroutine
end module

module facade
  use precision, only: dp => wp, count => n, primes, south
  use vectors, arrow => vector, double => twice
end module

program modules
  use checks
  use facade, values => field
  implicit none
  ! These hide nothing, since the modules' own are private or renamed.
  integer :: shift, n, field(count), i
  type(arrow) :: v
  interface
    subroutine scale_field(by)
      integer, intent(in) :: by
    end subroutine
  end interface

  shift = 1000
  n = 3
  call set_shift(7)
  !$acc parallel loop copyout(field) copyin(primes)
  do i = 1, count
    field(i) = shifted(i) + shift + n * primes(mod(i, 5)) + south
  end do
  call check('private and renamed names', all(field == [(i + 1009 + 3 * primes(mod(i, 5)), i = 1, count)]))

  !$acc parallel loop private(v)
  do i = 1, count
    v = i
    values(i) = ((v + arrow(y=1.0_dp)) .dot. arrow(1, 2)) + double(i) + double(real(i, dp))
  end do
  call check('generics and operators', all(same(values, [(7 * i + 2.5_dp, i = 1, count)])))

  call scale_field(2)
  call check('a module variable in another file', same(values(10), 145.0_dp))
  call fill(field)
  call check('a region in a submodule', all(field == [(i + 47, i = 1, count)]))

  !$acc parallel loop
  do i = 1, count
    field(i) = cube(i)
  end do
  call check('a routine in a submodule', all(field == [(i**3, i = 1, count)]))
  call finish()
end program
