! One element is written to a file.
! fix: update self(energy)
program fault
  implicit none
  real :: energy(4)
  character(40) :: line
  energy = 0
  !$acc data copyin(energy)
  !$acc serial
  energy(2) = 1.5 ! other
  !$acc end serial
#ifdef FIXED
  !$acc update self(energy)
#endif
  write (line, *) energy(2) ! stale-host: reads 'energy(2)'
  !$acc end data
end program
