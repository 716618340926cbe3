! Heat flow in a plate whose columns are shared among MPI ranks, each with a device of its own.
!
!     OMPI_FC=gangfc mpif90 -O2 examples/mpi/halo.f90 -o halo
!     mpirun -n 2 ./halo
!
! A rank's first and last columns travel to its neighbours while the device works on the columns between.
program halo
  use mpi_f08
  use openacc
  implicit none
  integer, parameter :: n = 63, steps = 100
  integer, parameter :: edges = 0, inside = 1  ! the queues
  real(8), parameter :: pi = acos(-1d0), rate = 0.2d0
  real(8), allocatable :: u(:, :), next(:, :), start(:, :)
  real(8) :: fading, mine(2), largest(2)
  integer :: rank, ranks, provided, before, columns, left, right, done, i, j

  call mpi_init_thread(mpi_thread_funneled, provided)
  call mpi_comm_rank(mpi_comm_world, rank)
  call mpi_comm_size(mpi_comm_world, ranks)
  call choose_device()

  before = n * rank / ranks
  columns = n * (rank + 1) / ranks - before
  if (columns < 3) error stop 'each rank needs three columns'
  left = merge(rank - 1, mpi_proc_null, rank > 0)
  right = merge(rank + 1, mpi_proc_null, rank < ranks - 1)

  ! Each step only scales this shape, so the result can be checked.
  allocate (u(0:n + 1, 0:columns + 1), next(0:n + 1, 0:columns + 1), source=0d0)
  do j = 0, columns + 1
    u(1:n, j) = sin(pi * (before + j) / (n + 1)) * sin(pi * [(i, i = 1, n)] / (n + 1))
  end do
  allocate (start, source=u)

  !$acc data copy(u) copyin(next)
  do done = 1, steps, 2
    call step(u, next)
    call step(next, u)
  end do
  !$acc end data

  fading = (1 - 4 * rate * (1 - cos(pi / (n + 1))))**steps
  mine = [maxval(u), maxval(abs(u - fading * start))]
  call mpi_allreduce(mine, largest, 2, mpi_double_precision, mpi_max, mpi_comm_world)
  call mpi_finalize()
  if (largest(2) >= 1d-12) error stop 'NOT matching the exact solution'
  if (rank == 0) print '(a, f11.9, a)', 'peak ', largest(1), ', matching the exact solution'

contains

  ! The ranks on a node take its devices in turn.
  subroutine choose_device()
    type(mpi_comm) :: node
    integer(acc_device_kind) :: device_type
    integer :: local_rank, number
    character(200) :: name

    call mpi_comm_split_type(mpi_comm_world, mpi_comm_type_shared, rank, mpi_info_null, node)
    call mpi_comm_rank(node, local_rank)
    call mpi_comm_free(node)

    device_type = acc_get_device_type()
    call acc_set_device_num(mod(local_rank, acc_get_num_devices(device_type)), device_type)
    number = acc_get_device_num(device_type)
    call acc_get_property_string(number, device_type, acc_property_name, name)
    print '(a, i0, a, i0, 2a)', 'rank ', rank, ' uses device ', number, ': ', trim(name)
  end subroutine

  subroutine relax(from, to, first, last, queue)
    real(8), intent(in) :: from(0:n + 1, 0:columns + 1)
    real(8), intent(inout) :: to(0:n + 1, 0:columns + 1)
    integer, intent(in) :: first, last, queue
    integer :: i, j

    !$acc parallel loop collapse(2) present(from, to) async(queue)
    do j = first, last
      do i = 1, n
        to(i, j) = from(i, j) + rate * (from(i - 1, j) + from(i + 1, j) + from(i, j - 1) + from(i, j + 1) - 4 * from(i, j))
      end do
    end do
  end subroutine

  ! Columns 0 and columns + 1 are the halo: copies of the neighbours' edges.
  subroutine step(from, to)
    real(8), intent(in) :: from(0:n + 1, 0:columns + 1)
    real(8), intent(inout) :: to(0:n + 1, 0:columns + 1)

    call relax(from, to, 1, 1, edges)
    call relax(from, to, columns, columns, edges)
    !$acc update self(to(:, 1), to(:, columns)) async(edges)
    call relax(from, to, 2, columns - 1, inside)

    !$acc wait(edges)
    call mpi_sendrecv(to(:, 1), n + 2, mpi_double_precision, left, 0, &
                      to(:, columns + 1), n + 2, mpi_double_precision, right, 0, mpi_comm_world, mpi_status_ignore)
    call mpi_sendrecv(to(:, columns), n + 2, mpi_double_precision, right, 0, &
                      to(:, 0), n + 2, mpi_double_precision, left, 0, mpi_comm_world, mpi_status_ignore)
    !$acc update device(to(:, 0), to(:, columns + 1)) async(edges)
    !$acc wait
  end subroutine
end program
