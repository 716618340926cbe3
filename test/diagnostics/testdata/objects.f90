! What would need a dynamic type, a final procedure or an intrinsic that device code lacks.
module objects
  type :: counted
    integer :: id = 0
  contains
    final :: release
  end type
  type :: wrapper
    type(counted) :: inner
  end type
  type :: plain
    integer :: id
  end type
contains
  subroutine release(c)
    type(counted) :: c
  end subroutine
end module

subroutine finals(w)
  use objects
  type(wrapper) :: w(2)
  !$acc serial
  w(1) = w(2) ! // error: this assignment, which would call a final procedure of type\(wrapper\)
  block
    type(wrapper) :: unused ! // error: the local variable 'unused', which would call a final procedure
  end block
  call renew(w(1))
  !$acc end serial
contains
  subroutine renew(x)
    type(wrapper), intent(out) :: x ! // error: the 'intent\(out\)' argument 'x', which would call a final procedure
  end subroutine
end subroutine

subroutine dynamic(c, n)
  use objects
  class(plain), allocatable :: c
  !$acc serial
  c = plain(1) ! // error: changing the whole of a polymorphic object
  n = transfer(c, n) ! // error: 'transfer' of a polymorphic object
  call measure(c)
  !$acc end serial
contains
  subroutine measure(x)
    class(plain) :: x
    x%id = storage_size(x) ! // error: taking the size of a polymorphic object
  end subroutine
end subroutine

subroutine intrinsics(x, word)
  real :: etime
  character(4) :: word
  !$acc serial
  x = etime(x) ! // error: the intrinsic 'etime' is not supported
  x = secnds(x) ! // error: the intrinsic 'secnds' is not supported
  x = num_images() ! // error: the intrinsic 'num_images' is not supported
  call getlog(word) ! // error: the intrinsic 'getlog' is not supported
  word = max(word, 'a') ! // error: in the intrinsic 'max', a value of the type character
  !$acc end serial
end subroutine

subroutine kept(n)
  integer, target, save :: first
  type :: link
    integer, pointer :: next => first
  end type
  n = counter()
  !$acc serial
  n = counter()
  block
    type(link) :: own
    n = own%next ! // error: the initial target of the component 'next'
  end block
  !$acc end serial
contains
  integer function counter()
    integer :: calls = 0
    calls = calls + 1 ! // error: changing the saved variable 'calls' in a procedure that host code calls too
    counter = calls
  end function
end subroutine

subroutine old_and_new(p)
  integer, pointer :: p
  interface either
    subroutine of_allocatable(a)
      integer, allocatable :: a
    end subroutine
    subroutine of_pointer(a)
      integer, pointer :: a
    end subroutine
  end interface
  !$acc serial
  call either(p) ! // error: choosing between 'of_allocatable' and 'of_pointer'
  call show(3habc) ! // error: a Hollerith constant
  !$acc end serial
end subroutine

module growing
  real, allocatable :: samples(:)
contains
  subroutine grow()
    allocate (samples(10)) ! // warning: regions call the host's version of 'grow'
  end subroutine
  subroutine fill()
    !$acc serial
    call grow() ! // error: 'grow' may allocate or point 'samples', which the region uses too
    samples(1) = 0
    !$acc end serial
  end subroutine
end module

subroutine selected(many)
  use objects
  class(plain) :: many(:)
  select type (many)
  class is (plain)
    !$acc serial
    many%id = 0 ! // error: the polymorphic array 'many'
    !$acc end serial
  end select
end subroutine
