! flags: -fno-automatic -finit-real=-inf
! Under -fno-automatic a routine's variables keep their values, and those that it assigns first stay each thread's own.
program p
  implicit none
  real :: a(3), b(5000)
  integer :: i
  !$acc serial copyout(a)
  a(1) = highest(-4.)
  a(2) = highest(2.)
  a(3) = highest(1.)
  !$acc end serial
  if (any(a /= [-4, 2, 2])) stop 1
  !$acc parallel loop
  do i = 1, size(b)
    b(i) = scratch(i)
  end do
  if (any(b /= [(4 * i + mod(i, 2), i=1, size(b))])) stop 2
contains
  real function highest(x)
    real :: x, record
    record = max(record, x)
    highest = record
  end function

  real function scratch(n)
    integer :: n, k, odd
    real :: work(4)
    work = n
    if (mod(n, 2) == 0) then
      odd = 0
    else
      odd = 1
    end if
    scratch = odd
    do k = 1, 4
      scratch = scratch + work(k)
    end do
  end function
end
