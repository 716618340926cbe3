! What a region cannot contain, in the order of docs/fortran.md.
module things
  type :: shape
    real :: x, y
    real, allocatable :: held(:)
    real, pointer :: aim
    procedure(real), pointer, nopass :: action
  contains
    procedure :: area, copy
    generic :: assignment(=) => copy
  end type
  type :: owner
    real, allocatable :: held(:)
  end type
  type :: plain
    real :: x, y
  end type
contains
  real function area(s)
    class(shape) :: s
    area = s%x
  end function
  subroutine copy(to, from)
    class(shape), intent(out) :: to
    class(shape), intent(in) :: from
  end subroutine
end module

subroutine statements(a, n, s, unit)
  use things
  real, allocatable :: a(:)
  class(shape) :: s
  integer :: unit
  real :: t
  real, pointer :: p
  !$acc serial
  allocate (a(n)) ! // error: allocating or deallocating 'a', which is not the region's or the routine's own,
  nullify (s%aim) ! // warning: on separate memory this leaves a device address in 's%aim'
  read (*, *) n, a(abs(n)) ! // error: 'abs\(n\)', which depends on an earlier item or an implied do of this statement
  read (*, *, asynchronous='yes') n ! // error: asynchronous input or output
  print *, s ! // error: writing a type\(shape\), which may have a procedure of its own
  if (n < 0) sync all ! // warning: the 'sync all' statement is not supported in device code; the program stops if it gets here
  do t = 1, 2 ! // error: a 'do' variable that is not an integer
  end do
  forall (i = 2:n) a(int(a(i))) = i ! // error: a 'forall' that reads what it assigns, in a subscript on the left
  !$acc end serial
end subroutine

subroutine data(any_rank, many, s, p, q, o)
  use things
  real :: any_rank(..)
  class(shape) :: many(:), s
  real, pointer :: p, q(:)
  real, pointer :: own(:)
  real, target :: x
  type(plain), target :: pairs(3)
  type(owner) :: o(2)
  complex(16) :: wide
  real(16) :: quad
  real, save :: shared[*]
  !$acc serial
  n = size(any_rank) ! // error: the assumed-rank array 'any_rank'
  x = many(1)%x ! // error: the polymorphic array 'many'
  wide = 0 ! // error: the type complex\(16\)
  quad = sin(quad) ! // error: 'sin' of a real\(16\)
  x = shared ! // error: the declaration of 'shared'
  o(1) = o(2) ! // error: assigning a type\(owner\), which has allocatable components
  o(1) = owner(q) ! // error: constructing a type with a value for an allocatable component
  own => pairs%x ! // error: pointing at parts of an array's elements
  block
    real, allocatable, save :: kept(:)
    type(owner), allocatable :: nested
    real, pointer, save :: last
    if (associated(last)) last => x ! // error: the saved pointer 'last'
    kept(1) = 0 ! // error: 'kept', a saved variable that is allocatable
    allocate (nested) ! // error: allocating 'nested', which is polymorphic or has allocatable components
  end block
  !$acc end serial
end subroutine

subroutine calls(s, f, a, n)
  use things
  class(shape) :: s
  real, external :: f
  real :: a(4), m(2, 2)
  interface
    subroutine grow(a)
      real, allocatable :: a(:)
    end subroutine
  end interface
  real, allocatable :: b(:)
  !$acc serial
  call apply(f) ! // error: this call of 'apply', which is in another file and has no 'routine' directive
  call grow(b) ! // error: this call of 'grow', which is in another file and has no 'routine' directive
  x = rand() ! // error: the intrinsic 'rand'
  !$acc end serial
end subroutine

! A routine that others can call falls back on its host version.
subroutine with_entry() ! // warning: an 'entry' statement
  !$acc routine seq
  entry other()
end subroutine

subroutine with_update(x)
  !$acc routine seq
  !$acc update self(x) ! // warning: regions call the host's version of 'with_update'.*the 'update' directive in a routine
end subroutine

subroutine with_inner(x)
  !$acc routine seq
  call inner()
contains
  recursive subroutine inner()
    x = x - 1
    if (x > 0) call inner() ! // warning: calling 'inner', which uses its caller's variables, recursively
  end subroutine
end subroutine

subroutine with_global(x)
  !$acc routine seq
  real, target :: x
  real, pointer :: last
  common /memory/ last
  last => x ! // warning: pointing 'last', which is not the region's or the routine's own
end subroutine

subroutine with_shared(n)
  real, allocatable :: w(:)
  !$acc parallel
  !$acc loop
  do i = 1, n
    allocate (w(i)) ! // error: allocating 'w', which the iterations of this parallel loop share
  end do
  !$acc end parallel
end subroutine
