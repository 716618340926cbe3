! Triangular: the electrostatic energy of each pair of charges, counted once, and the closest approach.
include 'bench.inc'

module kernel
  use bench
  implicit none
  real(dp) :: total, closest
  real(dp), allocatable :: positions(:, :), charges(:)

contains

  subroutine sum_pairs(n, x, q, energy, least)
    integer, intent(in) :: n
    real(dp), intent(in) :: x(3, n), q(n)
    real(dp), intent(out) :: energy, least
    real(dp) :: r
    integer :: i, j
    energy = 0
    least = huge(least)
    !$acc parallel loop gang reduction(+:energy) reduction(min:least) copyin(x, q)
    !$omp parallel do schedule(dynamic, 16) reduction(+:energy) reduction(min:least) private(r)
    do i = 1, n - 1
      !$acc loop vector reduction(+:energy) reduction(min:least)
      !$omp simd reduction(+:energy) reduction(min:least) private(r)
      do j = i + 1, n
        r = sqrt((x(1, i) - x(1, j))**2 + (x(2, i) - x(2, j))**2 + (x(3, i) - x(3, j))**2)
        energy = energy + q(i) * q(j) / r
        least = min(least, r)
      end do
    end do
  end subroutine

  subroutine setup(tiny)
    logical, intent(in) :: tiny
    allocate(charges(merge(53, 5003, tiny)))
    allocate(positions(3, size(charges)))
    call randomise(positions)
    call randomise(charges)
  end subroutine

  subroutine run()
    call sum_pairs(size(charges), positions, charges, total, closest)
  end subroutine

  real(dp) function answer()
    answer = total * closest
  end function
end module

include 'main.inc'
