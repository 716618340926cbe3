! The directives and constants of programs written for the Omni compiler.
include 'check.inc'

program pacing
  use checks
  use openacc
  implicit none
  integer, parameter :: city = 2
  integer :: a(301), total, i, step

  total = 0
  !$acc parallel loop reduction(+:total) copyout(a) async(ACC_ASYNC_SYNC)
  do i = 1, size(a)
    a(i) = 0
    do step = 1, city + 1
      a(i) = a(i) + i
      !$acc yield
      !$ACC SYNC(city)
    end do
    !$acc chgthread
    !$acc flush(1)
    total = total + a(i)
    !$acc flush
  end do
  !$acc sync
  call check('the loop', all(a == [(3 * i, i = 1, size(a))]) .and. total == sum(a))
  call check('the constants', ACC_ASYNC_SYNC == -1 .and. ACC_ASYNC_NOVAL == -2)
  call finish()
end program
