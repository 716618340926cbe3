! An array of a derived type is copied, but not its allocatable components.
! fix: map what it points at
program fault
  implicit none
  type grid
    real, allocatable :: x(:)
  end type
  type(grid) :: mesh(2)
  integer :: i
  allocate(mesh(1)%x(6), mesh(2)%x(6))
  !$acc enter data copyin(mesh)
#ifdef FIXED
  !$acc enter data create(mesh(1)%x, mesh(2)%x)
#endif
  !$acc parallel loop present(mesh) ! other
  do i = 1, 2
    mesh(i)%x(4) = i ! host-pointer: writes 'mesh(1)%x(4)'
  end do
end program
