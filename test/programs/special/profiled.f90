! For profile_test.go, which knows these lines by their numbers.
program profiled
  real(8) :: a(1000), b(0:999)
  integer :: step
  a = 1
  do step = 1, 5
    !$acc kernels copyout(b(0:999))
    b = 2 * a
    !$acc end kernels
  end do
  if (any(b /= 2)) error stop
end program
