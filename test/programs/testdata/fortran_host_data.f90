! Inside host_data, a variable still answers what its attributes allow.
include 'check.inc'

program host_data_inquiries
  use checks
  implicit none
  integer, target :: a(10)
  integer, pointer :: p(:)
  integer, allocatable :: some(:), none(:)
  logical :: answers(3)

  a = 1
  p => a
  allocate (some(5))
  !$acc data copyin(a) create(some)
  !$acc kernels
  some(:) = a(1:5)
  !$acc end kernels
  !$acc host_data use_device(p, some, none)
  answers = [associated(p), allocated(some), allocated(none)]
  call check('a pointer leads to the device', associated(p, a) .neqv. separate())
  call check('a pointer can be passed as one', length(p) == 10)
  !$acc end host_data
  call check('associated and allocated', all(answers .eqv. [.true., .true., .false.]))
  call check('present', given(a) == 10)
  call check('absent', given() == 0)
  !$acc end data
  deallocate (some)
  call finish()
contains
  integer function length(q)
    integer, pointer, intent(in) :: q(:)
    length = size(q)
  end function

  integer function given(b)
    integer, optional :: b(10)
    !$acc host_data use_device(b)
    if (present(b)) then
      given = size(b)
    else
      given = 0
    end if
    !$acc end host_data
  end function
end program
