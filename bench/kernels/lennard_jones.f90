! N-body: Lennard-Jones forces between all pairs within a cutoff, in a periodic box.
include 'bench.inc'

module kernel
  use bench
  implicit none
  real(dp) :: side, energy
  real(dp), allocatable :: positions(:, :), forces(:, :)

contains

  subroutine interact(n, box, x, f, potential)
    integer, intent(in) :: n
    real(dp), intent(in) :: box, x(n, 3)
    real(dp), intent(out) :: f(n, 3), potential
    real(dp), parameter :: cutoff = 2.5_dp
    real(dp) :: dx, dy, dz, r2, r6, push, fx, fy, fz
    integer :: i, j
    potential = 0
    !$acc parallel loop gang reduction(+:potential) private(fx, fy, fz) copyin(x) copyout(f)
    !$omp parallel do reduction(+:potential) private(dx, dy, dz, r2, r6, push, fx, fy, fz)
    do i = 1, n
      fx = 0
      fy = 0
      fz = 0
      !$acc loop vector reduction(+:fx, fy, fz, potential)
      !$omp simd reduction(+:fx, fy, fz, potential) private(dx, dy, dz, r2, r6, push)
      do j = 1, n
        dx = x(i, 1) - x(j, 1)
        dy = x(i, 2) - x(j, 2)
        dz = x(i, 3) - x(j, 3)
        if (abs(dx) > box / 2) dx = dx - sign(box, dx)
        if (abs(dy) > box / 2) dy = dy - sign(box, dy)
        if (abs(dz) > box / 2) dz = dz - sign(box, dz)
        r2 = dx**2 + dy**2 + dz**2
        if (j /= i .and. r2 < cutoff**2) then
          r6 = 1 / r2**3
          push = 48 * r6 * (r6 - 0.5_dp) / r2
          fx = fx + push * dx
          fy = fy + push * dy
          fz = fz + push * dz
          potential = potential + 2 * r6 * (r6 - 1)
        end if
      end do
      f(i, 1) = fx
      f(i, 2) = fy
      f(i, 3) = fz
    end do
  end subroutine

  subroutine setup(tiny)
    logical, intent(in) :: tiny
    integer :: cells, i
    cells = merge(5, 15, tiny)
    side = 1.1_dp * cells
    allocate(positions(cells**3, 3), forces(cells**3, 3))
    call randomise(positions)
    do i = 0, cells**3 - 1
      positions(i + 1, :) = 1.1_dp * mod([i, i / cells, i / cells**2], cells) + 0.2_dp * positions(i + 1, :)
    end do
  end subroutine

  subroutine run()
    call interact(size(positions, 1), side, positions, forces, energy)
  end subroutine

  real(dp) function answer()
    answer = checksum(size(forces), forces) - energy
  end function
end module

include 'main.inc'
