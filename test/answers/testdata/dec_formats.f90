! flags: -acc; devices: host discrete
! Given one of NVIDIA's options a format needs no widths, and gives the same text in a region as outside.
program dec_formats
  implicit none
  character(40) :: inside, outside
  real :: x = 4.18
  !$acc serial copyout(inside)
  write (inside, '(f, i)') x, 7
  !$acc end serial
  write (outside, '(f, i)') x, 7
  if (inside /= outside) error stop 1
end program
