! warnings: 1
! The index of a 'loop seq' has its value after the loop, as it has without the directive.
program p
  integer :: level(100)
  real(8) :: t(100, 9)
  !$acc parallel loop
  do i = 1, 100
    !$acc loop seq
    do k = 1, 8
      t(i, k) = k
    end do
    level(i) = k
  end do
  print *, level(1)
  if (any(level /= 9)) stop 1
end
