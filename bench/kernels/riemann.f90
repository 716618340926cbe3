! Branchy: HLL fluxes of a gas, chosen by the signs of the wave speeds, over an array of a derived type.
include 'bench.inc'

module kernel
  use bench
  implicit none
  type :: gas
    real(sp) :: density, velocity, pressure
  end type
  type(gas), allocatable :: cells(:)
  real(sp), allocatable :: fluxes(:, :)
  real(sp) :: fastest

contains

  pure subroutine describe(w, state, flux)
    !$acc routine seq
    type(gas), intent(in) :: w
    real(sp), intent(out) :: state(3), flux(3)
    state(1) = w%density
    state(2) = w%density * w%velocity
    state(3) = 2.5 * w%pressure + 0.5 * state(2) * w%velocity
    flux(1) = state(2)
    flux(2) = state(2) * w%velocity + w%pressure
    flux(3) = (state(3) + w%pressure) * w%velocity
  end subroutine

  subroutine solve(n, w, flux, speed)
    integer, intent(in) :: n
    type(gas), intent(in) :: w(n + 1)
    real(sp), intent(out) :: flux(n, 3), speed
    real(sp) :: ul(3), ur(3), fl(3), fr(3), cl, cr, sl, sr
    integer :: i
    speed = 0
    !$acc parallel loop gang vector private(ul, ur, fl, fr) reduction(max:speed) present(w, flux)
    !$omp parallel do simd private(ul, ur, fl, fr, cl, cr, sl, sr) reduction(max:speed)
    do i = 1, n
      call describe(w(i), ul, fl)
      call describe(w(i + 1), ur, fr)
      cl = sqrt(1.4 * w(i)%pressure / w(i)%density)
      cr = sqrt(1.4 * w(i + 1)%pressure / w(i + 1)%density)
      sl = min(w(i)%velocity - cl, w(i + 1)%velocity - cr)
      sr = max(w(i)%velocity + cl, w(i + 1)%velocity + cr)
      if (sl >= 0) then
        flux(i, :) = fl
      else if (sr <= 0) then
        flux(i, :) = fr
      else
        flux(i, :) = (sr * fl - sl * fr + sl * sr * (ur - ul)) / (sr - sl)
      end if
      speed = max(speed, abs(sl), abs(sr))
    end do
  end subroutine

  subroutine setup(tiny)
    logical, intent(in) :: tiny
    real(dp) :: noise(3)
    integer :: n, i
    n = merge(1003, 400001, tiny)
    allocate(cells(n + 1), fluxes(n, 3))
    do i = 1, n + 1
      call randomise(noise)
      cells(i) = gas(real(1 + noise(1)), real(2 * sin(0.03_dp * i) + noise(2) - 0.5_dp), real(1 + noise(3)))
    end do
    facts%tolerance = 1d-5
  end subroutine

  subroutine run()
    integer :: step
    !$acc data copyin(cells) copyout(fluxes)
    do step = 1, 12
      call solve(size(fluxes, 1), cells, fluxes, fastest)
    end do
    !$acc end data
  end subroutine

  real(dp) function answer()
    answer = fastest * checksum(size(fluxes), real(fluxes, dp))
  end function
end module

include 'main.inc'
