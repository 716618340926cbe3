! stops on host discrete opencl nvidia: a region cannot use 'any', a polymorphic pointer to parts of larger elements
! gfortran does not tell the gaps of a polymorphic pointer to components, so a region stops rather than miss them.
program p
  type pair
    integer :: wanted, other
  end type
  type(pair), target :: pairs(3)
  integer, target :: plain(3)
  class(*), pointer :: any(:)
  plain = [1, 2, 3]
  pairs = [(pair(i, 100), i = 1, 3)]
  any => plain
  if (total(any) /= 6) stop 1
  any => pairs%wanted
  if (total(any) /= 6) stop 2
contains
  integer function total(any)
    class(*), pointer :: any(:)
    select type (any)
    type is (integer)
      !$acc kernels
      total = sum(any)
      !$acc end kernels
    end select
  end function
end
