subroutine mark(work, i)
  !$acc routine seq
  integer :: work(2), i
  integer :: step, calls
  common /settings/ step, calls
  work(1) = 1065353216 ! the bits of 1.0
  work(2) = step * i
end subroutine
