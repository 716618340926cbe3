! External procedures are joined too: with common blocks, work arrays of another type, and in C.
! says: 'mark' is inlined
! says: 'halved' is inlined
program main
  implicit none
  interface
    real(4) function halved(x) bind(c)
      !$acc routine seq
      real(4), value :: x
    end function
  end interface
  external mark
  !$acc routine(mark) seq
  integer :: stride, unused, i
  common /settings/ stride, unused
  real :: work(2, 64), seen(64)
  stride = 3
  !$acc parallel loop copyout(work, seen)
  do i = 1, 64
    work(1, i) = 0
    call mark(work(1, i), i)
    seen(i) = halved(work(1, i))
  end do
  if (any(seen /= 0.5)) error stop 1
  if (any(transfer(work(2, :), [0]) /= [(3 * i, i = 1, 64)])) error stop 2
end program
