! Under default(present), data need not be present if the region does not come to it.
program p
  implicit none
  type t
    logical :: reorder = .false.
    integer, allocatable :: band(:), order(:)
  end type
  type(t) :: c, other
  integer :: i, mode, a(10), whole(10)
  allocate(c%band(10), c%order(10), source=1)
  mode = command_argument_count()
  whole = 0
  !$acc enter data copyin(c) create(a)
  !$acc enter data copyin(c%band)
  !$acc parallel loop default(present)
  do i = 1, 10
    if (c%reorder) then
      a(i) = c%band(c%order(i)) + c%order(1)
    else
      a(i) = c%band(i)
    end if
    if (mode > 1 .and. a(i) > 0) whole(i) = whole(1)
    select case (mode)
    case (3)
      if (other%reorder) a(i) = 0
    end select
  end do

  ! Whether it comes to the component depends on the data.
  !$acc kernels default(present)
  do i = 1, 10
    if (a(i) > 5) c%order(i) = 2
  end do
  !$acc end kernels
  !$acc exit data copyout(a)
  if (sum(a) /= 10 .or. any(c%order /= 1)) error stop 1
end program
