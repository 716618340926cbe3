! stops on discrete opencl nvidia: component_subscript_stale.f90:11: error: the host's 'order(1)' chooses a component
! The host does not choose a component by a subscript whose device copy a later procedure has changed.
module tiling
  type tile
    real(8), allocatable :: u(:)
  end type
  type(tile) :: tiles(2)
  integer :: order(2) = 1
contains
  real(8) function first()
    !$acc serial copyout(first)
    first = tiles(order(1))%u(1)
    !$acc end serial
  end function

  subroutine reorder()
    !$acc kernels
    order = 2
    !$acc end kernels
  end subroutine
end module

program p
  use tiling
  tiles(1)%u = [1]
  tiles(2)%u = [2]
  !$acc enter data copyin(order)
  if (first() /= 1) stop 1
  call reorder()
  if (first() /= 2) stop 2
end
