! A declared allocatable is on the device whenever it has storage, however it gets or loses that.
module store
  use openacc
  implicit none
  type cell
    real(8) :: x
  end type
  real(8), allocatable :: a(:), b(:), lone
  type(cell), allocatable :: cells(:)
  !$acc declare create(a, cells, lone) device_resident(b)
contains
  real(8) function at(i)
    !$acc routine seq
    integer :: i
    at = a(i)
  end function

  real(8) function total()
    integer :: i
    real(8) :: s
    s = 0
    !$acc parallel loop reduction(+:s) present(a)
    do i = 1, size(a)
      s = s + at(i)
    end do
    total = s
  end function

  subroutine make(x, n)
    real(8), allocatable, intent(out) :: x(:)
    integer :: n, i
    allocate(x(n))
    !$acc parallel loop present(x)
    do i = 1, n
      x(i) = 3
    end do
  end subroutine

  logical function remade(x)
    real(8), allocatable :: x(:)
    x = [4d0, 4d0]
    remade = .true.
  end function

  subroutine swap(x, y)
    real(8), allocatable :: x(:), y(:), t(:)
    call move_alloc(x, t); call move_alloc(y, x); call move_alloc(t, y)
  end subroutine

  subroutine leaves_early()
    real(8), allocatable :: w(:)
    !$acc declare create(w)
    allocate(w(1000))
    !$acc kernels present(w)
    w = -1
    !$acc end kernels
    if (size(w) > 0) return
    deallocate(w)
  end subroutine

  ! The array is not on the device, so the clause must copy it both ways.
  subroutine check_absent(x, code)
    real(8) :: x(:)
    integer :: code
    x = 5
    !$acc kernels copy(x)
    x = x + 1
    !$acc end kernels
    if (any(x /= 6)) error stop code
  end subroutine
end module

program grow
  use store
  implicit none
  real(8), allocatable :: t(:)
  integer :: i
  allocate(a(100), t(200))
  t = 2
  call move_alloc(t, a)
  !$acc update device(a)
  if (total() /= 400) error stop 1

  call move_alloc(from=a, to=t)
  call check_absent(t, 2)

  a = t
  a = [a, 1d0]
  !$acc update device(a)
  if (total() /= 1201) error stop 3

  ! What was entered stays as it is on the device.
  !$acc enter data copyin(t)
  if (acc_get_device_type() /= acc_device_host) t = 0
  if (size(t) > 0) call move_alloc(t, a)
  if (total() /= 1200) error stop 4

  call make(a, 50)
  call make(b, 7)
  if (total() /= 150) error stop 5
  call move_alloc(a, t)
  call move_alloc(b, a)
  call move_alloc(t, b)
  if (total() /= 21) error stop 6
  call swap(a, b)
  if (total() /= 150) error stop 7
  if (remade(a)) then
    !$acc update device(a)
  end if
  if (total() /= 8) error stop 8

  call leaves_early()
  allocate(t(1000))
  call check_absent(t, 9)

  cells = [(cell(i), i = 1, 4)]
  lone = 2
  !$acc update device(cells, lone)
  !$acc serial present(cells, lone)
  lone = lone * cells(4)%x
  !$acc end serial
  !$acc update self(lone)
  if (lone /= 8) error stop 10
end
