! Module variables are followed when they are allocated anew, and known under any name.
! says: 'weighted' is inlined
! says: loop 'm': gang (across threads), vector (SIMD lanes), if a test at run time shows that the arrays do not overlap
program main
  use state, only: table, factor, weighted, previous
  use names, only: values => row
  implicit none
  real(8) :: a(7, 100), b(100)
  integer :: i, m, n
  a = 3
  do n = 4, 7
    allocate(table(n))
    table = n
    factor = 2
    !$acc update device(table, factor)
    !$acc parallel loop copyin(a) copyout(b)
    do i = 1, 100
      b(i) = weighted(a(:, i), 1 + mod(i, 4))
    end do
    if (any(b /= 7 * n)) error stop 1
    deallocate(table)
  end do

  values = 1
  !$acc kernels
  do m = 2, 500
    values(m) = previous(m) + 1
  end do
  !$acc end kernels
  if (any(values /= [(i, i = 1, 500)])) error stop 2
end program
