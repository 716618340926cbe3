! The host resets a component that is already on the device.
! fix: update device(f%v)
program fault
  implicit none
  type field
    real(8), allocatable :: v(:, :)
  end type
  type(field) :: f
  real(8) :: total
  integer :: i
  allocate(f%v(2:4, 3), source=0d0)
  total = 0
  !$acc enter data copyin(f, f%v)
  f%v(3, 2) = 1 ! other
#ifdef FIXED
  !$acc update device(f%v)
#endif
  !$acc parallel loop reduction(+:total) present(f)
  do i = 2, 4
    total = total + f%v(i, 2) ! stale-device: reads 'f%v(3, 2)'
  end do
end program
