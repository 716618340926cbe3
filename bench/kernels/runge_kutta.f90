! Streams: the stages of a low-storage Runge-Kutta step, on assumed-shape fields larger than the cache.
include 'bench.inc'

module kernel
  use bench
  implicit none
  real(dp), allocatable :: field(:, :, :), change(:, :, :), tendency(:, :, :)

contains

  subroutine stage(u, du, rhs, a, b)
    real(dp), intent(inout) :: u(:, :, :), du(:, :, :)
    real(dp), intent(in) :: rhs(:, :, :), a, b
    integer :: i, j, k
    !$acc parallel loop collapse(3) default(present)
    !$omp parallel do collapse(2)
    do k = 1, size(u, 3)
      do j = 1, size(u, 2)
        !$omp simd
        do i = 1, size(u, 1)
          du(i, j, k) = a * du(i, j, k) + 0.01_dp * rhs(i, j, k)
          u(i, j, k) = u(i, j, k) + b * du(i, j, k)
        end do
      end do
    end do
  end subroutine

  subroutine setup(tiny)
    logical, intent(in) :: tiny
    integer :: n
    n = merge(11, 181, tiny)
    allocate(field(n, n, n), change(n, n, n), tendency(n, n, n))
    call randomise(field)
    call randomise(change)
    call randomise(tendency)
    facts%bytes = 3 * 40.0_dp * size(field)
  end subroutine

  subroutine run()
    !$acc data copy(field, change) copyin(tendency)
    call stage(field, change, tendency, 0.0_dp, 1 / 3.0_dp)
    call stage(field, change, tendency, -5 / 9.0_dp, 15 / 16.0_dp)
    call stage(field, change, tendency, -153 / 128.0_dp, 8 / 15.0_dp)
    !$acc end data
  end subroutine

  real(dp) function answer()
    answer = checksum(size(field), field)
  end function
end module

include 'main.inc'
