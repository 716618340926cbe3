! The rules that every language shares. twins.c has the same cases, in the same order.
module twins
  include 'gangway_kinds.h'
  include 'gangway_routines.h'
  type pair
    integer :: n
    real, pointer :: p(:)
  end type
  interface either
    module procedure only
  end interface
contains
  integer function only(x)
    !$acc routine seq nohost
    !$acc routine(only) seq
    integer, value :: x
    only = x + 1
  end function

  integer function also(x)
    !$acc routine seq nohost
    integer, value :: x
    also = only(x)
  end function

  integer function implied(x)
    integer, value :: x
    implied = only(x)
  end function

  subroutine wide(a)
    !$acc routine gang(dim:2)
    real :: a(*)
    !$acc loop gang(dim:3) ! // error: a 'gang\(dim:3\)' loop needs that dimension on the 'routine' directive of 'wide'
    do i = 1, 9
      a(i) = 0
    end do
  end subroutine

  subroutine directives()
    external stated, bound, chained
    !$acc routine(stated) vector
    !$acc routine(stated)
    !$acc routine(stated) seq ! // error: 'stated' already has a routine directive with another level
    !$acc routine(bound) seq bind(other)
    !$acc routine(bound) seq bind(another) ! // error: 'bound' is already bound to 'other'
    !$acc routine(chained) seq bind(bound) ! // error: 'chained' cannot be bound to 'bound', which has a 'bind' clause
  end subroutine

  ! C has one scope for all of a file's functions.
  subroutine another_scope()
    external stated, bound
    !$acc routine(stated) worker ! // warning: 'stated' already has a routine directive with another level
    !$acc routine(bound) seq bind(third) ! // warning: 'bound' is already bound to 'another'
  end subroutine

  subroutine calls(a, n, k)
    real :: a(n)
    k = only(1) ! // warning: 'only' is 'nohost', so OpenACC allows a call outside a compute construct only in another
    if (either(1) > 0) k = 0 ! // warning: 'only' is 'nohost', so
    !$acc parallel loop gang(dim:2) num_gangs(2, 2)
    do i = 1, n
      call wide(a) ! // error: the 'gang\(dim:2\)' routine 'wide' cannot be called inside a 'gang\(dim:2\)' loop
    end do
    !$acc serial copy(k)
    k = only(k) + implied(k) ! // remark: 'only' is 'nohost', but Gangway compiles it for the host too
    k = acc_get_num_devices(acc_device_host) ! // warning: allows 'acc_get_num_devices' only in host code
    call acc_init(acc_device_host) ! // warning: allows 'acc_init' only in host code
    if (acc_on_device(acc_device_host)) k = k + 1
    !$acc end serial
  end subroutine

  ! The first three are errors in C, whose front end cannot map all that they might name.
  subroutine declares()
    real :: a(9), b(9), c(9), own, shared
    type(pair) :: s
    common /linked/ shared
    !$acc declare link(own, /linked/) ! // warning: inside a procedure, 'own' in 'link' must be in a common block
    !$acc declare create(s%n) ! // warning: 's%n' in 'declare' must be a variable, not a part of one
    !$acc declare create(a) copyin(a) ! // warning: 'a' appears more than once in this 'declare'
    !$acc declare create(b)
    !$acc declare present(b) ! // warning: allows 'b' in only one 'declare' of a procedure
    !$acc declare create(c(1:2)) ! // remark: allows only names in 'declare'
  end subroutine

  subroutine constructs(a, s, n)
    real :: a(n)
    type(pair) :: s
    !$acc host_data use_device(a(1:n), s%p) ! // warning: applies it to 'a' // warning: wherever the body spells 's%p'
    n = n + 1
    !$acc end host_data
    outer: do j = 1, n
      !$acc data copy(a)
      inner: do i = 1, n
        if (i > j) exit
        if (i == j) cycle inner
        if (i < 0) exit outer ! // warning: does not allow a branch out of a 'data' construct
      end do inner
      if (n == 1) go to 10
      if (n == 2) cycle ! // warning: does not allow a branch out of a 'data' construct
      if (n == 3) go to 20 ! // warning: does not allow a branch out of a 'data' construct
      if (n == 4) return ! // warning: does not allow a branch out of a 'data' construct
10    continue
      !$acc end data
    end do outer
20  continue
    !$acc parallel loop copy(a)
    do i = 1, n
      !$acc cache(a(i:n)) ! // remark: 'a\(i:n\)' is left to a GPU's own cache
      a(i) = 0
    end do
    !$acc cache(a(1:2)) ! // remark: 'cache' needs no code on the CPU
  end subroutine

  subroutine sections(n)
    real :: a(-2:6), grid(6, 4)
    !$acc enter data copyin(a(3:7)) ! // warning: 'a\(3:7\)' is outside the bounds of its array, which has 9 elements
    !$acc enter data copyin(grid(2:4, :2)) ! // warning: requires a contiguous section here
    !$acc enter data copyin(a(3:6), a(8:7), grid(2:4, 2), grid(:, 2:3), grid(1:n, 1:2))
    !$acc update self(grid(2:4, :2))
  end subroutine
end module
