! A scalar or component that a region takes by value is current on the device and in its queue.
program current
  implicit none
  integer, parameter :: n = 100000
  type grid
    integer :: count
    real(8), allocatable :: u(:)
  end type
  type(grid) :: g
  real(8) :: x(n), total
  integer :: i, m
  x = 2
  total = 1
  m = 0
  !$acc data copy(x)
  !$acc parallel loop reduction(+:total, m) async(1)
  do i = 1, n
    total = total + x(i)
    m = m + 1
  end do
  !$acc parallel loop async(1)
  do i = 1, m
    x(i) = total
  end do
  !$acc kernels wait(1) async(2)
  x(1:m) = x(1:m) + total
  !$acc end kernels
  !$acc wait
  !$acc end data
  if (any(x /= 2 * (2 * n + 1))) stop 1

  g%count = 1
  allocate(g%u(n), source=0d0)
  !$acc data copy(g, g%u)
  !$acc serial async
  g%count = n
  !$acc end serial
  !$acc parallel loop async
  do i = 1, g%count
    g%u(i) = g%count
  end do
  !$acc wait
  !$acc end data
  if (any(g%u /= n)) stop 2
end program
