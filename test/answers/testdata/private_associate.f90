! An associate name in 'private' gets a copy, and its selector stays shared.
module m
contains
  subroutine fill(n, res)
    !$acc routine vector
    integer :: n, i
    real :: res(n)
    associate (scratch => res)
      !$acc loop vector private(scratch)
      do i = 1, n
        scratch(i) = i
        res(i) = 2*scratch(i)
      end do
    end associate
  end subroutine
end module
program p
  use m
  real :: a(100,2)
  a = 0
  !$acc parallel loop gang copy(a)
  do k = 1, 2
    call fill(100, a(:,k))
  end do
  if (sum(a) /= 20200) then
    print *, 'wrong', sum(a)
    stop 1
  end if
end program
