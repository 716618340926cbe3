! Sparse: compressed rows of 3 by 3 blocks, as in elasticity, times a vector, with a small private array.
include 'bench.inc'

module kernel
  use bench
  implicit none
  integer :: nodes
  integer, allocatable :: starts(:), columns(:)
  real(dp), allocatable :: blocks(:, :, :), displacement(:, :), force(:, :)

contains

  subroutine apply(start, column, a, x, y)
    integer, intent(in), contiguous :: start(:), column(:)
    real(dp), intent(in) :: a(3, 3, size(column)), x(3, nodes)
    real(dp), intent(out) :: y(3, nodes)
    real(dp) :: total(3)
    integer :: i, j, k
    !$acc parallel loop gang vector private(total) present(start, column, a, x, y)
    !$omp parallel do private(total, j)
    do i = 1, nodes
      total = 0
      !$acc loop seq
      do k = start(i), start(i + 1) - 1
        j = column(k)
        total = total + a(:, 1, k) * x(1, j) + a(:, 2, k) * x(2, j) + a(:, 3, k) * x(3, j)
      end do
      y(:, i) = total / 20
    end do
  end subroutine

  subroutine setup(tiny)
    logical, intent(in) :: tiny
    real(dp) :: chance
    integer :: i, k
    nodes = merge(53, 120001, tiny)
    allocate(starts(nodes + 1))
    starts(1) = 1
    do i = 1, nodes
      call randomise(chance)
      starts(i + 1) = starts(i) + 8 + int(12 * chance)
    end do
    allocate(columns(starts(nodes + 1) - 1))
    do i = 1, nodes
      do k = starts(i), starts(i + 1) - 1
        call randomise(chance)
        columns(k) = 1 + mod(i + int(1500 * chance), nodes)
      end do
    end do
    allocate(blocks(3, 3, size(columns)), displacement(3, nodes), force(3, nodes))
    call randomise(blocks)
    call randomise(displacement)
    facts%bytes = 2 * (76.0_dp * size(columns) + 52.0_dp * nodes)
  end subroutine

  subroutine run()
    !$acc data copyin(starts, columns, blocks) copy(displacement) create(force)
    call apply(starts, columns, blocks, displacement, force)
    call apply(starts, columns, blocks, force, displacement)
    !$acc end data
  end subroutine

  real(dp) function answer()
    answer = checksum(size(displacement), displacement)
  end function
end module

include 'main.inc'
