program sample
  use openacc
  implicit none
  integer :: i, total

  total = 0
  !$acc parallel loop reduction(+:total)
  do i = 1, 1000
    total = total + 2 * i - 1
  end do
  print '(i0)', total
end program
