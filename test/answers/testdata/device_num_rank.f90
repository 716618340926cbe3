! Each MPI rank may pick its device by its rank on the node, however few devices there are. This plays rank 1.
program p
  implicit none
  integer :: i, rank, a(100)
  rank = 1 + command_argument_count()
  !$acc set device_num(rank)
  !$acc parallel loop copyout(a)
  do i = 1, 100
    a(i) = i
  end do
  if (sum(a) /= 5050) error stop 1
end program
