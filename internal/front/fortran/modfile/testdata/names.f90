module origin
  private
  public :: pair, count, scale, operator(.dot.), assignment(=), late
  public :: operator(+), operator(-), operator(*), operator(/), operator(**), operator(//), operator(.not.)
  public :: operator(.and.), operator(.or.), operator(.eqv.), operator(.neqv.)
  public :: operator(==), operator(/=), operator(<), operator(<=), operator(>), operator(>=)
  type pair
    integer :: i
  end type
  integer :: count, kept
  interface pair; module procedure f1; end interface
  interface scale; module procedure scale, f1; end interface
  interface operator(.dot.); module procedure f1, u; end interface
  interface assignment(=); module procedure set; end interface
  interface operator(+); module procedure f1, u; end interface
  interface operator(-); module procedure f2; end interface
  interface operator(*); module procedure f3; end interface
  interface operator(/); module procedure f1; end interface
  interface operator(**); module procedure f2; end interface
  interface operator(//); module procedure f3; end interface
  interface operator(.not.); module procedure u; end interface
  interface operator(.and.); module procedure f1; end interface
  interface operator(.or.); module procedure f2; end interface
  interface operator(.eqv.); module procedure f3; end interface
  interface operator(.neqv.); module procedure f1, f2; end interface
  interface operator(==); module procedure f1; end interface
  interface operator(.eq.); module procedure f2; end interface
  interface operator(.ne.); module procedure f3; end interface
  interface operator(/=); module procedure f1; end interface
  interface operator(<); module procedure f1; end interface
  interface operator(.le.); module procedure f2; end interface
  interface operator(.gt.); module procedure f3; end interface
  interface operator(>=); module procedure f2, f3; end interface
  interface
    module subroutine late(x)
    end subroutine
  end interface
contains
  function u(p); type(pair), intent(in) :: p; end function
  function f1(p, i); type(pair), intent(in) :: p; integer(1), intent(in) :: i; end function
  function f2(p, i); type(pair), intent(in) :: p; integer(2), intent(in) :: i; end function
  function f3(p, i); type(pair), intent(in) :: p; integer(4), intent(in) :: i; end function
  function scale(x); end function
  subroutine set(p, x); type(pair), intent(out) :: p; real, intent(in) :: x; end subroutine
end module
!> origin.mod
!= count is origin:count integer4 save
!= generic assignment(=) is origin:set
!= generic operator(*) is origin:f3
!= generic operator(**) is origin:f2
!= generic operator(+) is origin:f1 origin:u
!= generic operator(-) is origin:f2
!= generic operator(.and.) is origin:f1
!= generic operator(.dot.) is origin:f1 origin:u
!= generic operator(.eqv.) is origin:f3
!= generic operator(.neqv.) is origin:f1 origin:f2
!= generic operator(.not.) is origin:u
!= generic operator(.or.) is origin:f2
!= generic operator(/) is origin:f1
!= generic operator(//) is origin:f3
!= generic operator(/=) is origin:f1 origin:f3
!= generic operator(<) is origin:f1
!= generic operator(<=) is origin:f2
!= generic operator(==) is origin:f1 origin:f2
!= generic operator(>) is origin:f3
!= generic operator(>=) is origin:f2 origin:f3
!= generic pair is origin:f1
!= generic scale is origin:f1 origin:scale
!= late is origin:late module <x real4 dummy>
!= scale is origin:scale real4 <x real4 dummy> -> scale real4
!= type pair is origin:pair {i integer4}

module relay
  use origin, only: couple => pair, total => count, count, resize => scale, operator(.inner.) => operator(.dot.)
  use iso_c_binding, only: address => c_ptr, where_is => c_loc, c_null_ptr, int => c_int
  use iso_c_binding, only: p1 => c_f_pointer, p2 => c_f_procpointer, p3 => c_associated, p4 => c_funloc, p5 => c_sizeof
  use iso_fortran_env, only: dp => real64
  use ieee_arithmetic, only: is_nan => ieee_is_nan
  type(address) :: handle
end module
!> relay.mod
!= c_null_ptr is iso_c_binding:c_null_ptr type(iso_c_binding:c_ptr) parameter = c_ptr(c_address=0)
!= count is origin:count integer4 save
!= dp is iso_fortran_env:dp integer4 parameter = 8
!= generic couple is origin:f1
!= generic operator(.inner.) is origin:f1 origin:u
!= generic resize is origin:f1 origin:scale
!= handle is relay:handle type(iso_c_binding:c_ptr) save
!= int is iso_c_binding:int integer4 parameter = 4
!= is_nan is ieee_arithmetic:ieee_is_nan intrinsic
!= p1 is iso_c_binding:c_f_pointer intrinsic
!= p2 is iso_c_binding:c_f_procpointer intrinsic
!= p3 is iso_c_binding:c_associated intrinsic
!= p4 is iso_c_binding:c_funloc intrinsic
!= p5 is iso_c_binding:c_sizeof intrinsic
!= resize is origin:scale real4 <x real4 dummy> -> scale real4
!= total is origin:count integer4 save
!= type address is iso_c_binding:c_ptr {c_address integer8}
!= type couple is origin:pair {i integer4}
!= where_is is iso_c_binding:c_loc intrinsic

module parent
  integer, private :: kept
  interface
    module subroutine late()
    end subroutine
  end interface
end module
!> parent.smod
!= kept is parent:kept integer4 save
!= late is parent:late module <>

submodule (parent) child
  real :: own(2)
end submodule
!> parent@child.smod
!= kept is parent:kept integer4 save
!= late is parent:late module <>
!= own is parent.child:own(1:2) real4 save
