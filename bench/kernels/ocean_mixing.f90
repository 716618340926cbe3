! Columns: implicit vertical mixing down to an uneven sea floor, skipping land, with a private array.
include 'bench.inc'

module kernel
  use bench
  implicit none
  integer, parameter :: levels = 40
  integer, allocatable :: floors(:, :)
  real(dp), allocatable :: temperature(:, :, :), diffusivity(:, :, :)

contains

  subroutine mix(bottom, kappa, t)
    integer, intent(in) :: bottom(:, :)
    real(dp), intent(in) :: kappa(:, :, :)
    real(dp), intent(inout) :: t(:, :, :)
    real(dp) :: upper(levels), pivot, below
    integer :: i, j, k
    !$acc parallel loop gang vector collapse(2) private(upper, pivot, below) present(bottom, kappa, t)
    !$omp parallel do schedule(dynamic) private(upper, pivot, below)
    do j = 1, size(t, 2)
      do i = 1, size(t, 1)
        if (bottom(i, j) < 2) cycle
        pivot = 1 / (1 + kappa(i, j, 1))
        upper(1) = kappa(i, j, 1) * pivot
        t(i, j, 1) = t(i, j, 1) * pivot
        !$acc loop seq
        do k = 2, bottom(i, j)
          below = merge(kappa(i, j, k), 0.0_dp, k < bottom(i, j))
          pivot = 1 / (1 + below + kappa(i, j, k - 1) * (1 - upper(k - 1)))
          upper(k) = below * pivot
          t(i, j, k) = (t(i, j, k) + kappa(i, j, k - 1) * t(i, j, k - 1)) * pivot
        end do
        !$acc loop seq
        do k = bottom(i, j) - 1, 1, -1
          t(i, j, k) = t(i, j, k) + upper(k) * t(i, j, k + 1)
        end do
      end do
    end do
  end subroutine

  subroutine setup(tiny)
    logical, intent(in) :: tiny
    integer :: nx, ny, i, j
    nx = merge(37, 182, tiny)
    ny = merge(7, 149, tiny)
    allocate(floors(nx, ny), temperature(nx, ny, levels), diffusivity(nx, ny, levels))
    call randomise(temperature)
    call randomise(diffusivity)
    do j = 1, ny
      do i = 1, nx
        floors(i, j) = max(0, min(levels, nint(levels * (0.7_dp + 1.3_dp * sin(9.0_dp * i / nx) * cos(7.0_dp * j / ny)))))
      end do
    end do
  end subroutine

  subroutine run()
    integer :: step
    !$acc data copyin(floors, diffusivity) copy(temperature)
    do step = 1, 8
      call mix(floors, diffusivity, temperature)
    end do
    !$acc end data
  end subroutine

  real(dp) function answer()
    answer = checksum(size(temperature), temperature)
  end function
end module

include 'main.inc'
