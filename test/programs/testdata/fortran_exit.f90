! stops on host discrete opencl nvidia pezy: giving up
include 'check.inc'

program exits
  use checks
  implicit none
  integer :: i, bad
  bad = opaque(60)
  !$acc parallel loop
  do i = 1, 100
    if (i > 2 * bad) call abort
    if (i == bad) then
      print *, 'giving up'
      call exit(3)
    end if
  end do
  call finish()
end program
