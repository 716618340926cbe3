! A no-break space in a directive is a blank.
program p
  use openacc
  real(8) :: a(100)
  a = 0
  !$acc data copy(a)
  if (.not. acc_is_present(a)) stop 2
  !$acc parallel loop present(a)
  do i = 1, 100
    a(i) = 1
  end do
  !$acc end data
  if (any(a /= 1)) stop 1
end
