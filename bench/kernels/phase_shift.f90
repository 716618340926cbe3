! Serial-looking: the nonlinear step of a wave equation, in complex numbers, with the overlap of two waves.
include 'bench.inc'

module kernel
  use bench
  implicit none
  complex(dp), allocatable :: wave(:), start(:)
  complex(dp) :: overlap

contains

  subroutine shift(n, psi, reference, total)
    integer, intent(in) :: n
    complex(dp), intent(inout) :: psi(n)
    complex(dp), intent(in) :: reference(n)
    complex(dp), intent(out) :: total
    integer :: i
    total = 0
    !$acc parallel loop reduction(+:total) present(psi, reference)
    !$omp parallel do simd reduction(+:total)
    do i = 1, n
      psi(i) = psi(i) * exp(cmplx(0, 0.01_dp * (real(psi(i))**2 + aimag(psi(i))**2), dp))
      total = total + conjg(reference(i)) * psi(i)
    end do
  end subroutine

  subroutine setup(tiny)
    logical, intent(in) :: tiny
    real(dp), allocatable :: parts(:, :)
    allocate(parts(merge(1003, 100001, tiny), 2))
    call randomise(parts)
    start = cmplx(parts(:, 1), parts(:, 2), dp)
    wave = start
  end subroutine

  subroutine run()
    integer :: step
    !$acc data copy(wave) copyin(start)
    do step = 1, 15
      call shift(size(wave), wave, start, overlap)
    end do
    !$acc end data
  end subroutine

  real(dp) function answer()
    answer = abs(overlap) / size(wave) * checksum(size(wave), real(wave) + 2 * aimag(wave))
  end function
end module

include 'main.inc'
