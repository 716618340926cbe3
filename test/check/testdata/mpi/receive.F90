! A received halo never reaches the device.
! fix: update device(halo)
program fault
  use mpi
  implicit none
  real(8) :: edge(4), halo(4), total
  integer :: request, error, i
  call mpi_init(error)
  edge = 2
  halo = 0
  total = 0
  !$acc data copyin(halo)
  call mpi_irecv(halo, 4, mpi_real8, 0, 0, mpi_comm_world, request, error) ! other
  call mpi_send(edge, 4, mpi_real8, 0, 0, mpi_comm_world, error)
  call mpi_wait(request, mpi_status_ignore, error)
#ifdef FIXED
  !$acc update device(halo)
#endif
  !$acc parallel loop reduction(+:total)
  do i = 1, 4
    total = total + halo(i) ! stale-device: reads 'halo(1)'
  end do
  !$acc end data
  call mpi_allreduce(mpi_in_place, total, 1, mpi_real8, mpi_sum, mpi_comm_world, error)
  call mpi_finalize(error)
end program
