! Chains: three stencils, of which two work out the fluxes through the faces of cells and the last applies them.
include 'bench.inc'

module kernel
  use bench
  implicit none
  real(dp), allocatable :: depth(:, :), east(:, :), north(:, :)

contains

  subroutine spread_out(nx, ny, h, fx, fy)
    integer, intent(in) :: nx, ny
    real(dp), intent(inout) :: h(0:nx + 1, 0:ny + 1), fx(0:nx, ny), fy(nx, 0:ny)
    integer :: i, j
    !$acc parallel loop collapse(2) present(h, fx)
    !$omp parallel do
    do j = 1, ny
      do i = 0, nx
        fx(i, j) = (h(i, j) + h(i + 1, j)) * (h(i, j) - h(i + 1, j))
      end do
    end do
    !$acc parallel loop collapse(2) present(h, fy)
    !$omp parallel do
    do j = 0, ny
      do i = 1, nx
        fy(i, j) = (h(i, j) + h(i, j + 1)) * (h(i, j) - h(i, j + 1))
      end do
    end do
    !$acc parallel loop collapse(2) present(h, fx, fy)
    !$omp parallel do
    do j = 1, ny
      do i = 1, nx
        h(i, j) = h(i, j) + 0.05_dp * (fx(i - 1, j) - fx(i, j) + fy(i, j - 1) - fy(i, j))
      end do
    end do
  end subroutine

  subroutine setup(tiny)
    logical, intent(in) :: tiny
    integer :: nx, ny
    nx = merge(37, 2000, tiny)
    ny = merge(11, 1500, tiny)
    allocate(depth(0:nx + 1, 0:ny + 1), east(0:nx, ny), north(nx, 0:ny))
    call randomise(depth)
  end subroutine

  subroutine run()
    integer :: step
    !$acc data copy(depth) create(east, north)
    do step = 1, 4
      call spread_out(size(north, 1), size(east, 2), depth, east, north)
    end do
    !$acc end data
  end subroutine

  real(dp) function answer()
    answer = checksum(size(depth), depth)
  end function
end module

include 'main.inc'
