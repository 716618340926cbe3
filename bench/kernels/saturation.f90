! Maths: cloud condensation by Newton's method, with a power and exponentials in each cell.
include 'bench.inc'

module kernel
  use bench
  implicit none
  real(dp), allocatable :: theta(:, :, :), pressure(:, :, :), vapour(:, :, :), cloud(:, :, :)

contains

  pure real(dp) function saturated(t, p)
    !$acc routine seq
    real(dp), value :: t, p
    saturated = 380 / p * exp(17.27_dp * (t - 273.15_dp) / (t - 35.86_dp))
  end function

  subroutine condense(th, p, qv, qc)
    real(dp), intent(in) :: th(:, :, :), p(:, :, :), qv(:, :, :)
    real(dp), intent(out) :: qc(:, :, :)
    real(dp), parameter :: warming = 2.5d6 / 1004
    real(dp) :: dry, t, qs
    integer :: i, j, k, iteration
    !$acc parallel loop gang vector collapse(3) private(dry, t, qs) copyin(th, p, qv) copyout(qc)
    !$omp parallel do collapse(2) private(dry, t, qs)
    do k = 1, size(th, 3)
      do j = 1, size(th, 2)
        !$omp simd private(dry, t, qs)
        do i = 1, size(th, 1)
          dry = th(i, j, k) * (p(i, j, k) / 1d5)**0.286_dp
          t = dry
          !$acc loop seq
          do iteration = 1, 3
            qs = saturated(t, p(i, j, k))
            t = t - (t - dry - warming * (qv(i, j, k) - qs)) / (1 + warming * qs * 4098 / (t - 35.86_dp)**2)
          end do
          qc(i, j, k) = max(0.0_dp, (t - dry) / warming)
        end do
      end do
    end do
  end subroutine

  subroutine setup(tiny)
    logical, intent(in) :: tiny
    allocate(theta(merge(19, 131, tiny), merge(5, 110, tiny), merge(3, 45, tiny)))
    allocate(pressure, vapour, cloud, mold=theta)
    call randomise(theta)
    call randomise(pressure)
    call randomise(vapour)
    theta = 285 + 20 * theta
    pressure = 6d4 + 4d4 * pressure
    vapour = 0.015_dp * vapour
  end subroutine

  subroutine run()
    call condense(theta, pressure, vapour, cloud)
  end subroutine

  real(dp) function answer()
    answer = checksum(size(cloud), cloud)
  end function
end module

include 'main.inc'
