program p
  use openacc
  use between
  implicit none
  type point
    real :: x, y
  end type
  real, allocatable, target :: a(:,:)
  real :: ones(100,100), expected(100,100)
  real, pointer :: view(:,:)
  type(point) :: points(10)
  class(stepper), allocatable :: s
  character(5) :: text
  integer :: status
  allocate(adder :: s)
  allocate(a(100,100), source=0.)
  ones = 1
  view => a
  call enter(view)
  if (acc_get_device_type() /= acc_device_host) a = -1

  call outer(a)
  call outer(a, ones)
  call s%step(view)
  if (size(a) > 0) call s%go(view)
  call bump(view)
  expected = 6
  call compare(1)
  if (total(view) /= 60000) error stop 2
  named: if (total(view(:, 1:2)) + total(a(1:3, :)) /= 3000) then
    error stop 3
  end if named
  if (size(a) == 0) then
    error stop 7
  else if (total(view) /= 60000) then
    error stop 8
  end if
  do while (total(view) /= 60000)
    error stop 9
  end do
  write(text, '(i5)', iostat=status) nint(total(view))
  if (text /= '60000') error stop 10

  ! These have gaps.
  call inner(a(2:4, :))
  expected(2:4, :) = 7
  call outer(a(10:1:-3, 5:6), ones(1:8:2, 1:2))
  expected(10:1:-3, 5:6) = expected(10:1:-3, 5:6) + 2
  call scale(100, a(50, :))
  expected(50, :) = 12
  call compare(4)
  !$acc exit data delete(a)

  points = point(1, 2)
  !$acc data copy(points)
  call bump(points%y)
  !$acc end data
  if (any(points%x /= 1) .or. any(points%y /= 3)) error stop 5

  ! Only other elements are present now.
  a = 0
  !$acc data create(a(1:100:99, :))
  call inner(a(2:51, :))
  !$acc end data
  if (sum(a) /= 5000) error stop 6
contains
  subroutine compare(code)
    integer :: code
    !$acc update self(a)
    if (any(a /= expected)) error stop code
    if (acc_get_device_type() /= acc_device_host) a = -1
  end subroutine
end program
