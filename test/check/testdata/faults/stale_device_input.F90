! Input is read after the array has gone to the device.
! fix: update device(a)
program fault
  implicit none
  integer :: a(3), i, total
  character(8) :: line = '0 7 8'
  a = 0
  total = 0
  !$acc data copyin(a)
  read (line, *) a ! other
#ifdef FIXED
  !$acc update device(a)
#endif
  !$acc parallel loop reduction(+:total)
  do i = 1, 3
    total = total + a(i) ! stale-device: reads 'a(2)'
  end do
  !$acc end data
end program
