! Only grid.gwm says that this allocation reaches the device, and that twice_cell is a routine.
program use_grid
  use grid
  implicit none
  real(8) :: total
  integer :: i

  allocate(cells(1000))
  call number_cells([1])
  total = 0
  !$acc parallel loop reduction(+:total)
  do i = 1, 1000
    total = total + twice_cell(i)
  end do
  print '(a, i0, a, l1)', 'sum ', nint(total), ', present ', acc_is_present(cells)
end program
