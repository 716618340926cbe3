! stops on host discrete opencl nvidia pezy: the density is negative
include 'check.inc'

program stops
  use checks
  implicit none
  real :: density(100)
  integer :: i
  density = 1
  density(opaque(60)) = -1
  !$acc parallel loop
  do i = 1, 100
    if (density(i) < 0) error stop 'the density is negative'
    density(i) = sqrt(density(i))
  end do
  call check('the other elements', same(density(1), 1.0))
  call finish()
end program
