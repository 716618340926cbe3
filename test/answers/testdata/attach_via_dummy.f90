! also run with: 0 1
! A component is attached by a procedure that receives it as a pointer or allocatable dummy.
module m
  use openacc
  implicit none
  type block
    real, pointer :: x(:,:) => null()
    integer, allocatable :: y(:)
    type(block), pointer :: next => null()
  end type
  type(block), allocatable, target :: b(:)
  !$acc declare create(b)
contains
  subroutine put(p, how)
    real, pointer, intent(inout) :: p(:,:)
    integer :: how
    if (.not. acc_is_present(p)) then
      !$acc enter data copyin(p)
      if (how >= 1) then
        !$acc enter data attach(p)
      end if
    end if
    if (how == 2) then
      call acc_detach(p)
      call acc_attach(p)
    end if
  end subroutine

  subroutine make(y, k)
    integer, allocatable, optional :: y(:)
    integer :: k
    if (present(y)) allocate(y(-1:k), source=k)
    !$acc enter data copyin(y)
  end subroutine

  subroutine link(next)
    type(block), pointer :: next
    !$acc enter data attach(next)
  end subroutine

  subroutine remove(y)
    integer, allocatable :: y(:)
    !$acc exit data delete(y)
  end subroutine
end module
program p
  use m
  implicit none
  integer :: k, how
  real :: s
  character(8) :: arg
  how = 2
  if (command_argument_count() > 0) then
    call get_command_argument(1, arg); read(arg,*) how
  end if
  allocate(b(4))
  !$acc update device(b)
  do k = 1, 4
    allocate(b(k)%x(3,3), source=real(k))
    call put(b(k)%x, how)
    call make(b(k)%y, k)
    call make(k=k)
    b(k)%next => b(5 - k)
    call link(b(k)%next)
  end do
  s = 0
  !$acc parallel loop reduction(+:s)
  do k = 1, 4
    s = s + b(k)%x(2,2) + 100 * b(k)%next%y(-1)
  end do
  if (s /= 1010) error stop 1

  ! Once detached, the descriptors may come back to the host.
  do k = 1, 4
    call remove(b(k)%y)
  end do
  !$acc update self(b)
  if (b(3)%y(3) /= 3) error stop 2
end program
