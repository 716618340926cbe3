! Stencils: shallow water on a staggered grid, as three nests in one kernels region over a module's arrays.
include 'bench.inc'

module kernel
  use bench
  implicit none
  integer :: nx, ny
  real(dp), allocatable :: h(:, :), u(:, :), v(:, :), east(:, :), north(:, :)

contains

  subroutine advance(dt)
    real(dp), intent(in) :: dt
    real(dp), parameter :: gravity = 9.81_dp, drag = 0.999_dp
    integer :: i, j
    !$acc kernels present(h, u, v, east, north)
    !$omp parallel
    !$omp do
    do j = 1, ny
      !$omp simd
      do i = 1, nx
        u(i, j) = drag * u(i, j) - dt * gravity * (h(i, j) - h(i - 1, j))
        v(i, j) = drag * v(i, j) - dt * gravity * (h(i, j) - h(i, j - 1))
      end do
    end do
    !$omp do
    do j = 1, ny
      !$omp simd
      do i = 1, nx
        east(i, j) = 0.5_dp * (h(i, j) + h(i - 1, j)) * u(i, j)
        north(i, j) = 0.5_dp * (h(i, j) + h(i, j - 1)) * v(i, j)
      end do
    end do
    !$omp do
    do j = 1, ny - 1
      !$omp simd
      do i = 1, nx - 1
        h(i, j) = h(i, j) - dt * (east(i + 1, j) - east(i, j) + north(i, j + 1) - north(i, j))
      end do
    end do
    !$omp end parallel
    !$acc end kernels
  end subroutine

  subroutine setup(tiny)
    logical, intent(in) :: tiny
    nx = merge(37, 541, tiny)
    ny = merge(13, 420, tiny)
    allocate(h(0:nx, 0:ny))
    allocate(u(nx, ny), v(nx, ny), east(nx, ny), north(nx, ny), source=0.0_dp)
    call randomise(h)
    h = 10 + h
  end subroutine

  subroutine run()
    integer :: step
    !$acc data copy(h, u, v) create(east, north)
    do step = 1, 40
      call advance(0.02_dp)
    end do
    !$acc end data
  end subroutine

  real(dp) function answer()
    answer = checksum(size(h), h) + checksum(size(u), u)
  end function
end module

include 'main.inc'
