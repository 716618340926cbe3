module types
  implicit none
  private
  public :: point, point3, node, sized, origin, corners, blank, nodes, anything, eight
  type point
    integer :: id = 3
    real, private :: at(2)
  end type
  type, extends(point) :: point3
    real(8) :: z
  end type
  type secret
    integer(1) :: byte
  end type
  type node
    character(:), allocatable :: name
    class(node), pointer :: children(:) => null()
    class(*), allocatable :: payload
    procedure(weigh), pointer :: measure
    real(8), allocatable :: values(:, :)
    type(secret) :: inside = secret(1)
  contains
    procedure :: weigh, store
    generic :: mass => weigh
    generic :: operator(.heavy.) => weigh
    generic :: operator(-) => weigh
    generic :: assignment(=) => store
    final :: finish
  end type
  type link
    integer :: id
    real, pointer :: next => null()
  end type
  type sized(k)
    integer, kind :: k
    real(k) :: x
  end type
  type(point3), parameter :: origin = point3(1, [2.0, 3.0], 4d0)
  type(point), parameter :: corners(2) = [point(at=[0.0, 1.0]), point(5, [1.0, 1.0])]
  type(link), parameter :: blank = link(9)
  class(node), allocatable :: nodes(:, :)
  class(*), pointer :: anything
  type(sized(8)) :: eight
contains
  real function weigh(self)
    class(node), intent(in) :: self
    weigh = size(self%values)
  end function
  subroutine store(self, x)
    class(node), intent(inout) :: self
    real, intent(in) :: x
    self%values = x
  end subroutine
  subroutine finish(self)
    type(node) :: self
  end subroutine
end module
!> types.mod
!= anything is types:anything class(*) pointer save
!= blank is types:blank type(types:link) parameter = link(id=9, next=null())
!= corners is types:corners(1:2) type(types:point) parameter = [point(id=3, at=[0x0.0p0, 0x0.1p4]), point(id=5, at=[0x0.1p4, 0x0.1p4])]
!= eight is types:eight type(types:pdtsized_8) save unreadable
!= nodes is types:nodes(:, :) class(types:node) allocatable save
!= origin is types:origin type(types:point3) parameter = point3(id=1, at=[0x0.2p4, 0x0.3p4], z=0x0.4p4_8)
!= type node is types:node {name character1(:) allocatable, children(:) class(types:node) pointer = null(), payload class(*) allocatable, measure real4 pointer external <self class(types:node) in dummy> -> weigh real4, values(:, :) real8 allocatable, inside type(types:secret) = secret(byte=1), _name_length integer8} binds assignment(=) mass operator(-) operator(.heavy.) store weigh final
!= type point is types:point {id integer4 = 3, at(1:2) real4}
!= type point3 is types:point3 extends type(types:point) {z real8}
!= type sized is types:sized {} unreadable
