! Edges: advection that chooses the index of its donor cell, after a short loop that fills the halo of each row.
include 'bench.inc'

module kernel
  use bench
  implicit none
  real(dp), allocatable :: tracer(:, :), spare(:, :), wind(:, :)

contains

  subroutine advect(nx, ny, u, from, to)
    integer, intent(in) :: nx, ny
    real(dp), intent(in) :: u(nx + 1, ny)
    real(dp), intent(inout) :: from(0:nx + 1, ny), to(0:nx + 1, ny)
    integer :: i, j, west, east
    !$acc parallel loop present(from)
    !$omp parallel do
    do j = 1, ny
      from(0, j) = from(nx, j)
      from(nx + 1, j) = from(1, j)
    end do
    !$acc parallel loop collapse(2) present(u, from, to)
    !$omp parallel do private(west, east)
    do j = 1, ny
      do i = 1, nx
        west = merge(i - 1, i, u(i, j) > 0)
        east = merge(i, i + 1, u(i + 1, j) > 0)
        to(i, j) = from(i, j) + u(i, j) * from(west, j) - u(i + 1, j) * from(east, j)
      end do
    end do
  end subroutine

  subroutine setup(tiny)
    logical, intent(in) :: tiny
    integer :: nx, ny
    nx = merge(37, 601, tiny)
    ny = merge(11, 200, tiny)
    allocate(tracer(0:nx + 1, ny), spare(0:nx + 1, ny), wind(nx + 1, ny))
    call randomise(tracer)
    call randomise(spare)
    call randomise(wind)
    wind = 0.01_dp * (wind - 0.5_dp)
  end subroutine

  subroutine run()
    integer :: step
    !$acc data copy(tracer, spare) copyin(wind)
    do step = 1, 50
      call advect(size(wind, 1) - 1, size(wind, 2), wind, tracer, spare)
      call advect(size(wind, 1) - 1, size(wind, 2), wind, spare, tracer)
    end do
    !$acc end data
  end subroutine

  real(dp) function answer()
    answer = checksum(size(tracer), tracer)
  end function
end module

include 'main.inc'
