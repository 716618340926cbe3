! warnings: 2
! An internal procedure sees the loop's own index and private scalar, by host association.
program p
  real(8) :: a(100), t
  a = 0; i = 1; t = 0
  !$acc parallel loop private(t)
  do i = 1, 100
    t = 2 * i
    call store
  end do
  print *, a(50)
  if (a(50) /= 100) stop 1
contains
  subroutine store
    !$acc routine seq
    a(i) = t
  end subroutine
end
