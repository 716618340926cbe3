! warnings: 4
! What NVIDIA's compiler lets through, and gfortran or OpenACC does not.
#define depth(k) depth
program slips
  implicit none
  real :: a(100), depth, total
  character(20) :: line
  integer :: i, unit
  depth(1) = 2
  a = depth(1)
#ifndef _OPENACC
  a = 0
#endif
  total = 0
  !$acckernels
  !$acc loop reduction(total)
  do i = 1, 100
    total = total + a(i)
  end do
  !$accend  kernels
  if (total /= 200) error stop 1

  !$acc data copyin(a)
  !$acc host_data use_device(a, a)
  i = size(a)
  !$acc end host_data
  !$acc end data
  if (i /= 100) error stop 2

  open (newunit=unit, status='scratch')
  write (unit, *, advance='no') 'rank', 3
  write (unit, *, advance='no') 'of', 4
  rewind (unit)
  read (unit, '(a)') line
  if (line /= ' rank 3 of 4') error stop 3
end program
