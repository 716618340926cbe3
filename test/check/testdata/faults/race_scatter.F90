! Particles deposit into shared cells.
! fix: atomic update
program fault
  implicit none
  real(8) :: density(3)
  integer :: cell(9), p
  density = 0
  cell = [(mod(p, 3) + 1, p = 1, 9)]
  !$acc parallel loop copy(density) copyin(cell)
  do p = 1, 9 ! other
#ifdef FIXED
    !$acc atomic update
#endif
    density(cell(p)) = density(cell(p)) + 1 ! race: 'density(2)'
  end do
end program
