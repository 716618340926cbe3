! files: support/stale_module_user.f90
! Module and common variables that a routine in another file uses get the same implicit clauses as in one file.
module physics
  implicit none
  private
  public :: scaled, count_call, set_up, calls
  real(8) :: gain
  real(8), allocatable :: table(:), unused(:)
  real(8), pointer :: odd(:)
  real(8), target :: store(6)
  integer :: calls
  type mesh
    integer :: last
    real(8), allocatable :: widths(:)
  end type
  type(mesh) :: grid
contains
  real(8) function scaled(i)
    !$acc routine seq
    integer, intent(in) :: i
    real(8) :: shift
    common /shifts/ shift
    scaled = gain * i + table(ubound(table, 1)) + odd(3) + shift + grid%widths(grid%last)
    if (i < 0) scaled = unused(1)
  end function

  subroutine count_call()
    !$acc routine seq
    !$acc atomic update
    calls = calls + 1
  end subroutine

  subroutine set_up(step)
    integer, intent(in) :: step
    gain = step
    if (allocated(table)) deallocate(table)
    allocate(table(1000 * step), source=0d0)
    table(1000 * step) = 10 * step
    odd => store(1::2)
    store(5) = 100 * step
    !$acc exit data delete(grid%widths)
    grid = mesh(step, spread(1d4 * step, 1, step))
    !$acc enter data copyin(grid%widths)
  end subroutine
end module
