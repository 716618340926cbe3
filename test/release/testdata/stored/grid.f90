! The source of format2_grid.s, grid.mod.txt and grid.gwm.
module grid
  use openacc, only: acc_is_present
  implicit none
  real(8), allocatable :: cells(:)
  !$acc declare create(cells)
contains
  real(8) function twice_cell(i)
    !$acc routine seq
    integer, value :: i
    twice_cell = 2 * cells(i)
  end function

  subroutine number_cells(first)
    integer, intent(in) :: first(:)
    integer :: i
    !$acc data copyin(first)
    !$acc parallel loop
    do i = 1, size(cells)
      cells(i) = first(1) + i - 1
    end do
    !$acc end data
  end subroutine
end module
