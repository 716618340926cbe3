! A region and its routine may name one common block differently.
subroutine advance()
  !$acc routine seq
  integer :: now, seen; common /clock/ now, seen
  seen = now
  now = now + 1
end
program p
  common /clock/ time, last
  integer :: time, last
  !$acc routine(advance) seq
  call init
  !$acc kernels
  time = 5
  call advance()
  !$acc end kernels
  call verify
end
subroutine init
  integer :: now, seen; common /clock/ now, seen
  now = 1; seen = 0
end
subroutine verify
  integer :: now, seen; common /clock/ now, seen
  print *, now
  if (now /= 6) stop 1
end
