! Histograms: the energy of complex Fourier modes, summed over shells of equal wave number.
include 'bench.inc'

module kernel
  use bench
  implicit none
  complex(dp), allocatable :: modes(:, :, :)
  real(dp), allocatable :: shells(:)

contains

  subroutine add_spectrum(n, u, energy)
    integer, intent(in) :: n
    complex(dp), intent(in) :: u(0:n / 2, 0:n - 1, 0:n - 1)
    real(dp), intent(inout) :: energy(n)
    real(dp) :: power
    integer :: i, j, k, shell
    !$acc parallel loop collapse(3) private(shell, power) present(u, energy)
    !$omp parallel do collapse(2) private(shell, power) reduction(+:energy)
    do k = 0, n - 1
      do j = 0, n - 1
        do i = 0, n / 2
          shell = 1 + int(sqrt(real(i**2 + min(j, n - j)**2 + min(k, n - k)**2, dp)) + 0.5_dp)
          power = real(u(i, j, k))**2 + aimag(u(i, j, k))**2
          !$acc atomic update
          energy(shell) = energy(shell) + power
        end do
      end do
    end do
  end subroutine

  subroutine setup(tiny)
    logical, intent(in) :: tiny
    real(dp), allocatable :: phases(:, :, :)
    integer :: n
    n = merge(12, 128, tiny)
    allocate(phases(n / 2 + 1, n, n))
    call randomise(phases)
    modes = cmplx(phases, 1 - 3 * phases, dp)
    allocate(shells(n), source=0.0_dp)
  end subroutine

  subroutine run()
    integer :: component
    !$acc data copyin(modes) copy(shells)
    do component = 1, 6
      call add_spectrum(size(modes, 2), modes, shells)
    end do
    !$acc end data
  end subroutine

  real(dp) function answer()
    answer = checksum(size(shells), shells)
  end function
end module

include 'main.inc'
