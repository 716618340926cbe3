! stops on discrete opencl nvidia: 'c%order' (40 bytes
! Under default(present), a region that is sure to come to absent data stops. It is the device's flag that counts.
program p
  implicit none
  type t
    logical :: reorder = .true.
    integer, allocatable :: band(:), order(:)
  end type
  type(t) :: c
  integer :: i, a(10)
  allocate(c%band(10), c%order(10), source=1)
  !$acc enter data copyin(c) create(a)
  !$acc enter data copyin(c%band)
  c%reorder = .false. ! only on the host
  !$acc parallel loop default(present)
  do i = 1, 10
    a(i) = c%band(i)
    if (c%reorder) a(i) = c%band(c%order(i))
  end do
end program
