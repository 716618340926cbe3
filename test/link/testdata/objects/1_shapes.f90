! A base type, with a kernel and routines that run the bindings of types which this file never sees.
module shapes
  implicit none
  private
  public :: shape, holder, vec, sum_areas, doubled_area, grid, unit_scale
  real :: unit_scale = 1
  !$acc declare copyin(unit_scale)

  type, abstract :: shape
    integer :: id = 0
  contains
    procedure(measure), deferred :: area
    procedure :: corner => no_corner
    procedure :: fill
    procedure, nopass :: sides => no_sides
    procedure, non_overridable :: label
    procedure, pass(self) :: scaled_by_real, scaled_by_integer
    generic :: scaled => scaled_by_real, scaled_by_integer
  end type

  abstract interface
    pure real function measure(self)
      import
      class(shape), intent(in) :: self
    end function
  end interface

  type holder
    class(shape), allocatable :: item
  end type

  type vec
    real :: x = 0, y = 0
    integer :: assigned = 0
  contains
    procedure, private :: add, set_real, set_vec, dot
    procedure, private, pass(b) :: times
    generic :: operator(+) => add
    generic :: operator(*) => times
    generic :: operator(.dot.) => dot
    generic :: assignment(=) => set_real, set_vec
  end type

  type grid
    real, allocatable :: cells(:, :)
  contains
    procedure :: get_ncol, get_nlay
  end type
contains
  pure function no_corner(self, n) result(c)
    !$acc routine seq
    class(shape), intent(in) :: self
    integer, intent(in) :: n
    real :: c(n)
    c = -self%id
  end function

  subroutine fill(self, row)
    !$acc routine vector
    class(shape), intent(in) :: self
    real, intent(out) :: row(:)
    integer :: i
    !$acc loop vector
    do i = 1, size(row)
      row(i) = self%id
    end do
  end subroutine

  pure integer function no_sides()
    !$acc routine seq
    no_sides = 0
  end function

  elemental integer function label(self, base)
    !$acc routine seq
    class(shape), intent(in) :: self
    integer, intent(in) :: base
    label = base + self%id
  end function

  real function scaled_by_real(factor, self)
    !$acc routine seq
    real, intent(in) :: factor
    class(shape), intent(in) :: self
    scaled_by_real = factor * self%area()
  end function

  real function scaled_by_integer(factor, self)
    !$acc routine seq
    integer, intent(in) :: factor
    class(shape), intent(in) :: self
    scaled_by_integer = -factor * self%area()
  end function

  real function doubled_area(s)
    !$acc routine seq
    class(shape), intent(in), optional :: s
    doubled_area = -1
    if (present(s)) doubled_area = 2 * s%area()
  end function

  real function sum_areas(s, n) result(total)
    class(shape), intent(in) :: s
    integer, intent(in) :: n
    integer :: i
    total = 0
    !$acc parallel loop reduction(+:total)
    do i = 1, n
      total = total + s%area() + s%sides()
    end do
  end function

  elemental type(vec) function add(a, b)
    !$acc routine seq
    class(vec), intent(in) :: a, b
    add%x = a%x + b%x
    add%y = a%y + b%y
  end function

  type(vec) function times(a, b)
    !$acc routine seq
    real, intent(in) :: a
    class(vec), intent(in) :: b
    times%x = a * b%x
    times%y = a * b%y
  end function

  real function dot(a, b)
    !$acc routine seq
    class(vec), intent(in) :: a, b
    dot = a%x * b%x + a%y * b%y
  end function

  elemental subroutine set_real(a, b)
    !$acc routine seq
    class(vec), intent(inout) :: a
    real, intent(in) :: b
    a%x = b
    a%y = b
  end subroutine

  elemental subroutine set_vec(a, b)
    !$acc routine seq
    class(vec), intent(inout) :: a
    type(vec), intent(in) :: b
    a%x = b%x
    a%y = b%y
    a%assigned = a%assigned + 1
  end subroutine

  ! These two are for the host alone.
  pure integer function get_ncol(self)
    class(grid), intent(in) :: self
    get_ncol = size(self%cells, 1)
  end function

  integer function get_nlay(self)
    class(grid), intent(in) :: self
    get_nlay = size(self%cells, 2)
  end function
end module
