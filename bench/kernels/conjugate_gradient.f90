! Tiny: conjugate gradients on a short rod, with three regions in each iteration, one in array syntax.
include 'bench.inc'

module kernel
  use bench
  implicit none
  integer :: points, solves
  real(dp), allocatable :: load(:), solution(:)

contains

  ! One step of implicit diffusion, from the last step's solution.
  subroutine solve(n, b, x)
    integer, intent(in) :: n
    real(dp), intent(in) :: b(n)
    real(dp), intent(inout) :: x(n)
    real(dp) :: r(n), p(0:n + 1), ap(n), rho, previous, curvature, alpha, beta
    integer :: i, iteration
    r = b + x
    x = 0
    p = [0.0_dp, r, 0.0_dp]
    rho = sum(r**2)
    !$acc data copy(x) copyin(r, p) create(ap)
    do iteration = 1, 40
      curvature = 0
      !$acc parallel loop reduction(+:curvature)
      !$omp parallel do simd reduction(+:curvature)
      do i = 1, n
        ap(i) = 21.5_dp * p(i) - 10 * (p(i - 1) + p(i + 1))
        curvature = curvature + p(i) * ap(i)
      end do
      alpha = rho / curvature
      previous = rho
      rho = 0
      !$acc parallel loop reduction(+:rho)
      !$omp parallel do simd reduction(+:rho)
      do i = 1, n
        x(i) = x(i) + alpha * p(i)
        r(i) = r(i) - alpha * ap(i)
        rho = rho + r(i)**2
      end do
      beta = rho / previous
      !$acc kernels
      p(1:n) = r + beta * p(1:n)
      !$acc end kernels
    end do
    !$acc end data
  end subroutine

  subroutine setup(tiny)
    logical, intent(in) :: tiny
    points = 403
    solves = merge(1, 150, tiny)
    allocate(load(points), solution(points))
    call randomise(load)
    call randomise(solution)
  end subroutine

  subroutine run()
    integer :: step
    do step = 1, solves
      call solve(points, load, solution)
    end do
  end subroutine

  real(dp) function answer()
    answer = checksum(points, solution)
  end function
end module

include 'main.inc'
