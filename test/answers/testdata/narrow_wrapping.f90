! flags: -fwrapv
! Short integers wrap around in their own kind, even within an expression.
program p
  implicit none
  integer(1) :: bytes(4), halved(4)
  integer(2) :: shorts(4)
  integer :: i, squared(4), negated(4)
  bytes = 100
  shorts = -huge(shorts)
  !$acc parallel loop
  do i = 1, 4
    halved(i) = (bytes(i) + bytes(i)) / 2_1
    squared(i) = bytes(i) * bytes(i)
    negated(i) = -(shorts(i) - 1_2)
  end do
  if (any(halved /= -28)) error stop 1
  if (any(squared /= 16)) error stop 2
  if (any(negated /= -32768)) error stop 3
end program
