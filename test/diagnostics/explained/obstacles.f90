! Each comment lists what `gangway explain --json` must say of its line.
subroutine obstacles(n, a, b, bin, grid)
  integer :: n, bin(n), i, k
  real :: a(n), b(*), grid(n, n), t(2), running
  !$acc kernels ! // region: kernels region in 'obstacles' to 18 // variable a: implicit copy // variable b: must be present.*'copy\(b\(1:N\)\)'
  do i = 2, n ! // loop i: sequential.* \[write a\(i\)@7 read a\(i - 1\)@7\] no clause helps
    a(i) = a(i - 1)
  end do
  do i = 1, n ! // loop i: sequential.*'!\$acc loop independent'.*'!\$acc atomic update' before line 10
    b(bin(i)) = b(bin(i)) + 1
  end do
  do i = 1, n ! // loop i: sequential.*'!\$acc loop private\(t\)'
    t(1) = a(i)
    if (t(1) > 0) t(2) = 2 * a(i)
    if (t(1) > 0) a(i) = t(1) * t(2)
  end do
  grid = 0 ! // loop: independent \(the compiler proved it\) // loop on cpu: shared among threads // loop on gpu: gang vector
  !$acc end kernels
  !$acc parallel loop private(t) ! // variable t: private to each iteration
  do i = 1, n
    t = a(i)
    running = 0
    do k = 1, n ! // loop k: sequential: 'running' carries.* \[write running@24 read running@24\].*'!\$acc loop reduction\(\+:running\)'
      running = running + grid(k, i)
    end do
    a(i) = running * t(2)
  end do
end subroutine
